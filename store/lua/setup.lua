-- Changes a field that instances keep in memory, and the epoch, so that they load it again.
-- A second run finds its stamp stale.
--
-- KEYS    counts
-- ARGV    stamp, the new epoch, the field, its value
-- Result  1, or 0 if the stamp is stale

local stored = redis.call('HMGET', KEYS[1], 'layout', 'epoch', 'edits')
if (stored[1] or '') .. '/' .. (stored[2] or '') ~= ARGV[1] then
  return 0
end
redis.call('HSET', KEYS[1], 'epoch', ARGV[2], ARGV[3], ARGV[4], 'edits', (stored[3] or 0) + 1)
return 1
