-- Replaces what one import gave some pages. Follows edit.lua.
--
-- KEYS  the import's shares
-- ARGV  for each page, its name in the import; then for each, its new share, or ''

return edit(function(batch)
  batch.loads = true
  local count = lastPathArg - 5
  local old = call('HMGET', KEYS[4], unpack(ARGV, lastPathArg + 1, lastPathArg + count))
  local kept, withdrawn = {}, {}
  for i = 1, count do
    local field, share = ARGV[lastPathArg + i], ARGV[lastPathArg + count + i]
    local page = batch.pages[ARGV[5 + i]]
    if share ~= (old[i] or '') then
      for name, value in figures(share) do
        shiftPage(batch, page, name, tonumber(value))
      end
      for name, value in figures(old[i]) do
        shiftPage(batch, page, name, -tonumber(value))
      end
      if share == '' then
        withdrawn[#withdrawn + 1] = field
      else
        push(kept, field, share)
      end
    end
  end
  callIfAny('HSET', KEYS[4], kept)
  callIfAny('HDEL', KEYS[4], withdrawn)
end)
