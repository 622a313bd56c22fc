-- Adds to a day's total and its ranking. Follows step.lua.
--
-- KEYS  the day's ranking
-- ARGV  the day's field, what to add to it, seconds left to keep the ranking;
--       the pages, each once; what to add to each

local key, field, total, seconds = KEYS[4], ARGV[6], ARGV[7], tonumber(ARGV[8])
local count = (#ARGV - 10) / 2

return edit(function()
  if not takeStep() then
    return
  end
  if seconds > 0 then
    openDay(key, field, seconds)
  end
  call('HINCRBY', countsKey, field, total)
  if seconds > 0 and count > 0 then
    local members = {}
    for i, score in ipairs(call('ZMSCORE', key, unpack(ARGV, 9, 8 + count))) do
      push(members, sprintf('%d', (score or 0) + ARGV[8 + count + i]), ARGV[8 + i])
    end
    call('ZADD', key, unpack(members))
  end
end)
