-- Adds to a day's total and its ranking. Follows edit.lua.
--
-- KEYS  the day's ranking
-- ARGV  the day's field, what to add to it, seconds left to keep the ranking;
--       the pages, each once; what to add to each

return edit(function(batch)
  batch.loads = true
  call('HINCRBY', countsKey, ARGV[6], ARGV[7])
  local count = (#ARGV - 8) / 2
  if count > 0 then
    local members = {}
    for i, score in ipairs(call('ZMSCORE', KEYS[4], unpack(ARGV, 9, 8 + count))) do
      push(members, sprintf('%d', (score or 0) + ARGV[8 + count + i]), ARGV[8 + i])
    end
    call('ZADD', KEYS[4], unpack(members))
    call('EXPIRE', KEYS[4], ARGV[8])
  end
end)
