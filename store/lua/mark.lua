-- Replaces the archive's mark, if the site is as the caller saw it. Safe to run twice.
--
-- KEYS    counts
-- ARGV    the secret, edits and mark that were seen; the new mark
-- Result  1 if the site has the new mark

local seenSecret, seenEdits, seenMark, newMark = unpack(ARGV)
local secret, edits, mark = unpack(redis.call('HMGET', KEYS[1], 'secret', 'edits', 'archived'))
if secret == seenSecret and (edits or '0') == seenEdits and (mark or '') == seenMark then
  redis.call('HSET', KEYS[1], 'archived', newMark)
  return 1
end
return mark == newMark and 1 or 0
