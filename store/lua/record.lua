-- Records, shared by every script: "views=12 uniques=7 like=3 like:pool=1".
-- Views and uniques come first. In the rest, a name with no colon is a kind of
-- reaction, and a missing name is 0. A ticket is such a rest on its own.

-- In Redis, every use of a global costs two table lookups.
local call, find, match, sprintf, sub = redis.call, string.find, string.match, string.format, string.sub
local concat, gmatch, gsub, max, min = table.concat, string.gmatch, string.gsub, math.max, math.min
local KEYS, ARGV, tonumber, unpack = KEYS, ARGV, tonumber, unpack

local function figures(text)
  return gmatch(text or '', '([^%s=]+)=(%-?%d+)')
end

-- salvage reads what it can of a record that was edited by hand.
local function salvage(text)
  local record = {views = 0, uniques = 0, rest = '', text = text, damaged = true}
  for name, value in figures(text) do
    if name == 'views' or name == 'uniques' then
      record[name] = max(0, tonumber(value))
    else
      record.rest = record.rest .. ' ' .. name .. '=' .. value
    end
  end
  return record
end

local function parse(text)
  local views, uniques, rest = 0, 0, ''
  if text then
    views, uniques, rest = match(text, '^views=(%d+) uniques=(%d+)(.*)$')
    if not views or (rest ~= '' and gsub(rest, ' [^%s=]+=%-?%d+', '') ~= '') then
      return salvage(text)
    end
  end
  -- Naming every field now spares the table from growing later.
  return {views = views + 0, uniques = uniques + 0, rest = rest, text = text, change = false, visitors = false}
end

local function format(record)
  return sprintf('views=%d uniques=%d%s', record.views, record.uniques, record.rest)
end

local function get(record, name)
  if record.rest == '' then
    return 0
  end
  local _, equals = find(record.rest, ' ' .. name .. '=', 1, true)
  return equals and tonumber(match(record.rest, '^%-?%d+', equals + 1)) or 0
end

local function add(record, name, delta)
  local rest, label = record.rest, ' ' .. name .. '='
  local from, equals = find(rest, label, 1, true)
  local before, old, after = rest, 0, ''
  if from then
    before, old, after = sub(rest, 1, from - 1), match(rest, '^(%-?%d+)(.*)$', equals + 1)
  end
  local value = old + delta
  record.rest = value ~= 0 and sprintf('%s%s%d%s', before, label, value, after) or before .. after
end

local function set(record, name, value)
  add(record, name, value - get(record, name))
end

local function ranks(kind)
  return kind ~= 'dislike' and kind ~= '👎'
end

local function reactionScore(record)
  local score = 0
  for kind, count in gmatch(record.rest, ' ([^ =:]+)=(%d+)') do
    if ranks(kind) then
      score = score + tonumber(count)
    end
  end
  return score
end

-- countUniques sets a record's visitors from its HyperLogLog. They are known to be
-- at least before, and added is how many visitors have just been put in.
local function countUniques(record, key, before, added)
  local carried = get(record, 'uniques:carried') -- below 0 if the owner has lowered the figure
  local estimate = call('PFCOUNT', key) + carried
  if estimate < before then -- Redis has evicted the HyperLogLog, so its visitors go on as a number
    add(record, 'uniques:carried', before + added - estimate)
    estimate = before + added
  end
  -- An estimate may run a little high, but nobody believes more visitors than views.
  record.uniques = min(estimate, max(record.views + max(carried, 0), before + added))
end

local function push(list, first, second)
  local length = #list
  list[length + 1], list[length + 2] = first, second
end
