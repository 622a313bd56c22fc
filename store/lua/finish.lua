-- Ends a restore. Safe to run twice.
--
-- KEYS    counts
-- ARGV    the restore's id, its last step, the archive's mark or '' to keep it; the fields to drop
-- Result  1, or 0 if Redis is not where the restore left it

local id, step, mark = ARGV[1], ARGV[2], ARGV[3]
local progress = redis.call('HGET', KEYS[1], 'restore')
if progress ~= id .. ' ' .. step then
  return progress == id .. ' done' and 1 or 0
end
redis.call('HSET', KEYS[1], 'restore', id .. ' done')
if mark ~= '' then
  redis.call('HSET', KEYS[1], 'archived', mark)
end
redis.call('HDEL', KEYS[1], unpack(ARGV, 4))
return 1
