-- Adds a record to each page. Follows step.lua.
--
-- KEYS  a scratch key, each page's visitors
-- ARGV  for each page, the record and a HyperLogLog, or ''

return edit(function(batch)
  if not takeStep() then
    return
  end
  local fresh, merges = {}, {}
  for i = 1, lastPathArg - 5 do
    local page, key, sketch = batch.pages[ARGV[5 + i]], KEYS[4 + i], ARGV[lastPathArg + 2 * i]
    if sketch ~= '' and (page.text or page.change) then
      local brought = tonumber(match(ARGV[lastPathArg + 2 * i - 1], 'uniques=(%d+)') or 0)
      merges[#merges + 1] = {page = page, key = key, sketch = sketch, atLeast = max(page.uniques, brought)}
    elseif sketch ~= '' then
      push(fresh, key, sketch)
    end
    page.change = true -- so that it is ranked again, even if there is nothing to add
    for name, value in figures(ARGV[lastPathArg + 2 * i - 1]) do
      shiftPage(batch, page, name, tonumber(value))
    end
  end
  if #fresh > 0 then
    call('MSET', unpack(fresh))
  end
  for _, merge in ipairs(merges) do
    if not call('SET', merge.key, merge.sketch, 'NX') then
      call('SET', KEYS[4], merge.sketch)
      call('PFMERGE', merge.key, KEYS[4])
      call('DEL', KEYS[4])
      countUniques(merge.page, merge.key, merge.atLeast, 0)
    end
  end
end)
