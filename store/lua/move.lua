-- Moves pages into others, or with no others deletes them. Follows edit.lua.
-- The pages are those to move, and then where each goes.
--
-- KEYS  titles, each page's visitors, the days' rankings, the imports' shares
-- ARGV  how many to move, how many days, the days' fields, the names to drop from the shares

local count, days = tonumber(ARGV[lastPathArg + 1]), tonumber(ARGV[lastPathArg + 2])
local deleting = lastPathArg == 5 + count
local sources, targets = {unpack(ARGV, 6, 5 + count)}, {unpack(ARGV, 6 + count, lastPathArg)}

local function movePage(batch, i)
  local page, target = batch.pages[sources[i]], batch.pages[targets[i] or '']
  local isNew = target and not (target.text or target.change)
  for name, value in figures(format(page)) do
    shiftPage(batch, page, name, -tonumber(value))
    if target and not find(name, ':set$') and (isNew or not find(name, '^named:')) then
      shiftPage(batch, target, name, tonumber(value))
    end
  end
  page.rest = ''
  if target and call('EXISTS', KEYS[4 + i]) == 1 then
    call('PFMERGE', KEYS[4 + count + i], KEYS[4 + i])
    countUniques(target, KEYS[4 + count + i])
  end
end

local function moveDay(key, field)
  local moved, total, any = {}, 0, false
  for i, score in ipairs(call('ZMSCORE', key, unpack(sources))) do
    if score then
      any, total = true, total + score
      moved[targets[i] or ''] = (moved[targets[i] or ''] or 0) + score
    end
  end
  if not any then
    return
  end
  if not deleting then
    local members = {}
    for i, score in ipairs(call('ZMSCORE', key, unpack(targets))) do
      if moved[targets[i]] then
        push(members, sprintf('%d', (score or 0) + moved[targets[i]]), targets[i])
      end
    end
    call('ZADD', key, unpack(members))
  end
  call('ZREM', key, unpack(sources))
  if deleting and call('EXISTS', key) == 0 then
    call('HDEL', countsKey, field) -- so that the day's next write sets the expiry again
  elseif deleting and total > 0 then
    call('HINCRBY', countsKey, field, sprintf('%d', -total))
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
    moveDay(KEYS[lastPathArg - 1 + day], ARGV[lastPathArg + 2 + day])
  end
  for shares = lastPathArg + days, #KEYS do
    call('HDEL', KEYS[shares], unpack(ARGV, lastPathArg + 3 + days))
  end
end)
