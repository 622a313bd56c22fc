-- What every script begins with: its keys and arguments by name, and a count of its commands.

-- In Redis, every use of a global costs two table lookups.
local byte, find, gmatch, gsub, match, sprintf, sub = string.byte, string.find, string.gmatch, string.gsub, string.match, string.format, string.sub
local concat, max, min = table.concat, math.max, math.min
local ipairs, pairs, tonumber, type, unpack, tryCall = ipairs, pairs, tonumber, type, unpack, redis.pcall

-- named gives values their names. A layout such as "day paths[3] scores{2,1,4}"
-- stands for one value, a list of three, and a list of lists of two, one and four.
local function named(layout, values, next)
  local byName = {}
  local function take(count)
    next = next + count
    return {unpack(values, next - count, next - 1)}
  end
  for name, bracket, counts in gmatch(layout, '(%a+)([[{]?)([%d,]*)') do
    if bracket == '' then
      byName[name], next = values[next], next + 1
    elseif bracket == '[' then
      byName[name] = take(counts + 0)
    else
      local lists = {}
      for count in gmatch(counts, '%d+') do
        lists[#lists + 1] = take(count + 0)
      end
      byName[name] = lists
    end
  end
  return byName
end

local keys, args = named(ARGV[1], KEYS, 1), named(ARGV[2], ARGV, 3)

local commandsRun = 0 -- Upstash bills each

-- call is redis.call, and blames a failure on the line that called it.
local function call(...)
  local reply = tryCall(...)
  commandsRun = commandsRun + 1
  if type(reply) == 'table' and reply.err then
    error(reply.err, 2)
  end
  return reply
end

local function callIfAny(command, key, list)
  if #list > 0 then
    call(command, key, unpack(list))
  end
end

local function push(list, first, second)
  local length = #list
  list[length + 1], list[length + 2] = first, second
end

-- Redis would spell a number as a float, which is slow, and wrong for a large one. Most changes are 1.
local function digits(number)
  return number == 1 and '1' or sprintf('%d', number)
end

-- readFields returns fields of the counts hash by name. It takes any number of lists of names.
local function readFields(...)
  local names, count, stored = {}, 0, {}
  for _, list in ipairs({...}) do
    for i = 1, #list do
      names[count + i] = list[i]
    end
    count = count + #list
  end
  local values = call('HMGET', keys.counts, unpack(names))
  for i = 1, count do
    stored[names[i]] = values[i]
  end
  return stored
end

-- isCurrent reports whether the caller's state of the site is still the one in Redis.
local function isCurrent(stored)
  return (stored.layout or '') .. '/' .. (stored.epoch or '') == args.stateVersion
end
