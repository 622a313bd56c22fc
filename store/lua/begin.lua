-- Begins a restore. A second run finds its stamp stale.
--
-- KEYS    counts; to replace the site, all its other lasting keys too
-- ARGV    stamp, the new epoch, the restore's id, secret, origins, 1 to keep the archive's mark, Unix milliseconds
-- Result  1, or 0 if the stamp is stale

local stamp, newEpoch, id, secret, origins, keepMark, now = unpack(ARGV)
local layout, epoch, edits, serial, mark = unpack(redis.call('HMGET', KEYS[1], 'layout', 'epoch', 'edits', 'serial', 'archived'))
if (layout or '') .. '/' .. (epoch or '') ~= stamp then
  return 0
end
if #KEYS > 1 then
  redis.call('UNLINK', unpack(KEYS))
end
-- The serial leaps past any that instances saw before the loss, or they would report it anew.
serial = string.format('%d', math.max(tonumber(serial or 0), tonumber(now)))
redis.call('HSET', KEYS[1], 'layout', layout, 'epoch', newEpoch, 'edits', (edits or 0) + 1, 'serial', serial,
  'restore', id .. ' 0', 'secret', secret, 'origins', origins, 'archived', keepMark == '1' and mark or '')
return 1
