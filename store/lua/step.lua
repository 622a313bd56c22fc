-- What makes a restore safe to run again: the field "restore" holds its id and its last step. Follows edit.lua.
--
-- ARGV  last of all, the restore's id and this step's number; the id is '' outside a restore

local restoreID, step = ARGV[#ARGV - 1], tonumber(ARGV[#ARGV])

-- takeStep returns false if the step has been taken.
local function takeStep()
  if restoreID == '' then
    return true
  end
  local id, last = match(call('HGET', countsKey, 'restore') or '', '^(%S+) (%S+)$')
  if id == restoreID and (last == 'done' or tonumber(last) >= step) then
    return false
  elseif id ~= restoreID or tonumber(last) ~= step - 1 then
    error('another restore has begun, or Redis has lost this one')
  end
  call('HSET', countsKey, 'restore', id .. ' ' .. step)
  return true
end
