-- Moves the archive's mark on, if all three marks are where the caller saw them. Safe to run twice.
--
-- KEYS    counts
-- ARGV    from, to, edits, loads
-- Result  1 if the mark is now at "to", and the owner has written nothing

local stored = redis.call('HMGET', KEYS[1], 'archived', 'edits', 'loads', 'layout')
if (stored[2] or '0') ~= ARGV[3] or (stored[3] or '0') ~= ARGV[4] then
  return 0
end
local mark = stored[1] or '0'
if mark == ARGV[1] and stored[4] then
  redis.call('HSET', KEYS[1], 'archived', ARGV[2])
  return 1
end
return mark == ARGV[2] and 1 or 0
