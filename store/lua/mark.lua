-- Moves the archive's mark on, if it is where the caller saw it. Safe to run twice.
--
-- KEYS    counts
-- ARGV    from, to
-- Result  1 if the mark is now at "to"

local stored = redis.call('HMGET', KEYS[1], 'archived', 'layout')
local mark = stored[1] or '0'
if mark == ARGV[1] and stored[2] then
  redis.call('HSET', KEYS[1], 'archived', ARGV[2])
  return 1
end
return mark == ARGV[2] and 1 or 0
