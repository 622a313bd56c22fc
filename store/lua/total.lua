-- A day's total, for the scripts that correct days. Follows edit.lua.

-- shiftDayTotal changes a total, but not to below 0, and returns the new one.
local function shiftDayTotal(field, delta)
  local total = call('HINCRBY', countsKey, field, sprintf('%d', delta))
  if total < 0 then
    call('HSET', countsKey, field, 0)
  end
  return max(total, 0)
end

