-- What move.lua and movedays.lua share. Follows edit.lua.

-- moveDay moves the sources' scores in one day's ranking to their targets, or with no targets deletes them.
local function moveDay(key, field, sources, targets)
  local moved, total, any, deleting = {}, 0, false, #targets == 0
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
