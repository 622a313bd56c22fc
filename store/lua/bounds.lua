-- What each address has added to a page today, and the proofs that have been used. These are spread over
-- fields of the counts hash, as " NAME=COUNT", so that they travel in the read and the write that a batch makes anyway.
--
-- args  bounds       for each write, "FIELD NAME MOST REFUSAL;" for each bound on it; no list if no write has any
--       boundFields  the fields in those
--       fieldCount   how many there can be
--       utcDay

local fieldBytes = 400 -- some 35 names; the oldest make room
local used, noBounds = {}, {}

local function isFromEarlierDay()
  return stored.used and stored.used < args.utcDay
end

-- boundsOf lists the bounds on a write. With onlyProof, it leaves out all but that of a [p]roof, which is good once.
local function boundsOf(write, onlyProof)
  if not args.bounds[write] then
    return noBounds
  end
  local bounds = {}
  for field, name, most, refusal in gmatch(args.bounds[write], '(%S+) (%S+) (%d+) (%a);') do
    used[field] = used[field] or {rest = not isFromEarlierDay() and stored[field] or ''}
    if refusal == 'p' or not onlyProof then
      bounds[#bounds + 1] = {counts = used[field], name = name, most = tonumber(most), refusal = refusal}
    end
  end
  return bounds
end

-- pastBound returns the refusal of a bound that has been reached.
local function pastBound(bounds)
  for i = 1, #bounds do
    if get(bounds[i].counts, bounds[i].name) >= bounds[i].most then
      return bounds[i].refusal
    end
  end
end

local function use(bounds)
  for i = 1, #bounds do
    add(bounds[i].counts, bounds[i].name, 1)
  end
end

local function storeUsed()
  if isFromEarlierDay() then
    local fields = {'used'}
    for number = 0, args.fieldCount - 1 do
      fields[#fields + 1] = 'used:' .. digits(number)
    end
    callIfAny('HDEL', keys.counts, fields)
  end
  for field, counts in pairs(used) do
    push(changed, field, match(sub(counts.rest, -fieldBytes), ' .*') or '')
  end
  if next(used) and (not stored.used or isFromEarlierDay()) then
    push(changed, 'used', args.utcDay)
  end
end
