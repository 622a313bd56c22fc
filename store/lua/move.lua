-- Moves pages into others, or with no others deletes them. Follows total.lua; safe to run twice.
-- The pages are those to move, and then where each goes.
--
-- KEYS  titles, each page's visitors, the days' rankings, the imports' shares
-- ARGV  how many to move, how many days, 1 if a new page must not inherit the
--       marks of how the old was named, the days' fields, the names to drop from the shares

local count, days = tonumber(ARGV[lastPathArg + 1]), tonumber(ARGV[lastPathArg + 2])
local inheritsNaming = ARGV[lastPathArg + 3] == '0'
local deleting = lastPathArg == 5 + count
local sources, targets = {unpack(ARGV, 6, 5 + count)}, {unpack(ARGV, 6 + count, lastPathArg)}

local function movePage(batch, i)
  local page, target = batch.pages[sources[i]], batch.pages[targets[i] or '']
  local takesNaming = inheritsNaming and target and not (target.text or target.change)
  local atLeast = max(page.uniques, target and target.uniques or 0)
  for name, value in figures(format(page)) do
    shiftPage(batch, page, name, -tonumber(value))
    if target and not find(name, ':set$') and (takesNaming or not find(name, '^named:')) then
      shiftPage(batch, target, name, tonumber(value))
    end
  end
  page.rest = ''
  if target and call('EXISTS', KEYS[4 + i]) == 1 then
    call('PFMERGE', KEYS[4 + count + i], KEYS[4 + i])
    countUniques(target, KEYS[4 + count + i], atLeast, 0)
  end
end

local function mergeDay(key, scores)
  local moved, members = {}, {}
  for i, score in ipairs(scores) do
    if score then
      moved[targets[i]] = (moved[targets[i]] or 0) + score
    end
  end
  for i, score in ipairs(call('ZMSCORE', key, unpack(targets))) do
    if moved[targets[i]] then
      push(members, sprintf('%d', (score or 0) + moved[targets[i]]), targets[i])
    end
  end
  call('ZADD', key, unpack(members))
  call('ZREM', key, unpack(sources))
end

-- A day's ranking must exist as long as its total does, which may hold views of no page.
local function deleteFromDay(key, field, scores)
  local lost = 0
  for _, score in ipairs(scores) do
    lost = lost + max(tonumber(score or 0), 0) -- reactions that were taken back never left the total
  end
  local left, life = shiftDayTotal(field, -lost), call('PTTL', key)
  call('ZREM', key, unpack(sources))
  if call('EXISTS', key) == 1 then
    return
  elseif left == 0 then
    call('HDEL', countsKey, field) -- so that the day's next write sets the expiry again
  else
    call('ZADD', key, 0, '/')
    if life >= 0 then
      call('PEXPIRE', key, sprintf('%d', life))
    end
  end
end

local function moveDay(key, field)
  local scores = call('ZMSCORE', key, unpack(sources))
  for _, score in ipairs(scores) do
    if score and deleting then
      return deleteFromDay(key, field, scores)
    elseif score then
      return mergeDay(key, scores)
    end
  end
end

return edit(function(batch)
  for i = 1, count do
    movePage(batch, i)
  end
  -- A full Redis judges a script by its first write, so it lets a delete through.
  call('DEL', unpack(KEYS, 5, 4 + count))
  call('HDEL', KEYS[4], unpack(sources))
  for day = 1, days do
    moveDay(KEYS[lastPathArg - 1 + day], ARGV[lastPathArg + 3 + day])
  end
  for shares = lastPathArg + days, #KEYS do
    call('HDEL', KEYS[shares], unpack(ARGV, lastPathArg + 4 + days))
  end
end)
