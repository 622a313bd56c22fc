-- Counts today's visitors. A HyperLogLog of Redis's own would add a command to every view, so this small one
-- is a field of the counts hash, and travels in the read and the write that a batch makes anyway.
--
-- The field is "REGISTERS DAY ODDS OWED". A visitor who raises a register is new for sure, and stands for as many
-- as come, on average, until one does: registerCount / ODDS. OWED is the fraction that the day's total still lacks.
--
-- args  draws  for each view, three letters from today.go: two for its visitor's register, and one for the rank

local registerCount, zero = 4096, 48 -- numbers are written as letters, from '0' on
local registers, odds, owed
local newRanks, raised = {}, {} -- the new rank of each register that this batch raises, and a list of those

local function readSketch()
  local day
  registers = stored.sketch or ''
  day, odds, owed = match(registers, '^ (%S+) (%S+) (%S+)$', registerCount + 1)
  if day ~= args.day then
    registers, odds, owed = string.rep('0', registerCount), registerCount, 0
  end
end

local function noteVisitorToday(view)
  local high, low, rank = byte(args.draws, 3 * view - 2, 3 * view)
  local register = 64 * (high - zero) + low - zero + 1
  local held = newRanks[register] or byte(registers, register)
  if rank > held then
    owed, odds = owed + registerCount / odds, odds - 2 ^ (zero - held) + 2 ^ (zero - rank)
    raised[#raised + 1] = not newRanks[register] and register or nil
    newRanks[register] = rank
  end
end

-- storeSketch copies the registers just once, since Redis hashes every byte of each new string.
local function storeSketch()
  if #raised == 0 then
    return
  end
  table.sort(raised)
  local pieces, from = {}, 1
  for _, register in ipairs(raised) do
    push(pieces, sub(registers, from, register - 1), string.char(newRanks[register]))
    from = register + 1
  end
  push(pieces, sub(registers, from, registerCount), sprintf(' %s %.12f %.6f', args.day, odds, owed % 1))
  push(changed, 'sketch', concat(pieces))
  addToTotal(todaysVisitors, math.floor(owed))
end
