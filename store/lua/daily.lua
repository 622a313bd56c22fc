-- Counts today's visitors. A HyperLogLog of Redis's own would add a command to every view, so this small one
-- is a field of the counts hash, and travels in the read and the write that a batch makes anyway.
--
-- The field is "DAY ODDS OWED REGISTERS". A visitor who raises a register is new for sure, and stands for as many
-- as come, on average, until one does: registerCount / ODDS. OWED is the fraction that the day's total still lacks.
--
-- args  draws  for each view, three letters from daily.go: two for its visitor's register, and one for the rank

local registerCount, zero = 4096, 48 -- numbers are written as letters, from '0' on
local sketch

local function readSketch()
  local day, odds, owed, registers = match(stored.sketch or '', '^(%S+) (%S+) (%S+) ()')
  if day == args.day then
    return {odds = odds + 0, owed = owed + 0, registers = sub(stored.sketch, registers)}
  end
  return {odds = registerCount, owed = 0, registers = string.rep('0', registerCount)}
end

local function noteVisitorToday(view)
  sketch = sketch or readSketch()
  local high, low, rank = byte(args.draws, 3 * view - 2, 3 * view)
  local register = 64 * (high - zero) + low - zero + 1
  local held = byte(sketch.registers, register)
  if rank > held then
    sketch.owed = sketch.owed + registerCount / sketch.odds
    sketch.odds = sketch.odds - 2 ^ (zero - held) + 2 ^ (zero - rank)
    sketch.registers = sub(sketch.registers, 1, register - 1) .. string.char(rank) .. sub(sketch.registers, register + 1)
  end
end

local function storeVisitorsToday()
  if sketch and sketch.owed >= 1 then
    addToTotal(todaysVisitors, math.floor(sketch.owed))
    push(changed, 'sketch', sprintf('%s %.12f %.6f ', args.day, sketch.odds, sketch.owed % 1) .. sketch.registers)
  end
end
