-- What each address has added to a page today, and the proofs that have been used. These are spread over
-- fields of the counts hash, as " NAME=COUNT", so that they travel in the read and the write that a batch makes anyway.
--
-- args  bounds       for each write, "FIELD NAME MOST REFUSAL;" for each bound on it; no list if no write has any
--       boundFields  the fields in those
--       fieldCount   how many there can be
--       utcDay

local fieldBytes = 400 -- some 35 names; the oldest make room
local spent = {}       -- by field

local function isFromEarlierDay()
  return stored.spent and stored.spent < args.utcDay
end

local function boundsOf(write)
  return gmatch(args.bounds[write], '(%S+) (%S+) (%d+) (%a);')
end

-- pastBound returns the refusal of a bound that a write would pass. A reader who has reacted before is held only to a [p]roof's.
local function pastBound(write, isKnownReader)
  if args.bounds[write] then
    for field, name, most, refusal in boundsOf(write) do
      spent[field] = spent[field] or {rest = not isFromEarlierDay() and stored[field] or ''}
      if get(spent[field], name) >= tonumber(most) and (refusal == 'p' or not isKnownReader) then
        return refusal
      end
    end
  end
end

-- spend follows pastBound, for a write that counts.
local function spend(write, isKnownReader)
  if args.bounds[write] then
    for field, name, _, refusal in boundsOf(write) do
      add(spent[field], name, (refusal == 'p' or not isKnownReader) and 1 or 0)
    end
  end
end

local function storeSpent()
  if isFromEarlierDay() then
    local fields = {'spent'}
    for number = 1, tonumber(args.fieldCount) do
      fields[#fields + 1] = 'spent:' .. digits(number - 1)
    end
    callIfAny('HDEL', keys.counts, fields)
  end
  for field, names in pairs(spent) do
    push(changed, field, match(sub(names.rest, -fieldBytes), ' .*') or '')
  end
  if next(spent) and (not stored.spent or isFromEarlierDay()) then
    push(changed, 'spent', args.utcDay)
  end
end
