-- Does move.lua's work for some days alone, and leaves the pages' records as they are. Follows moving.lua.
--
-- KEYS  the days' rankings
-- ARGV  the days' fields; how many pages to move; those pages; where each goes, if anywhere

local days = #KEYS - 3
local countArg = lastPathArg + days + 1
local lastSourceArg = countArg + ARGV[countArg]
local sources, targets = {unpack(ARGV, countArg + 1, lastSourceArg)}, {unpack(ARGV, lastSourceArg + 1)}

return edit(function()
  for day = 1, days do
    moveDay(KEYS[3 + day], ARGV[lastPathArg + day], sources, targets)
  end
end)
