-- Sets one figure of a page or the site. Follows edit.lua.
--
-- KEYS  its visitors, the days' rankings of that metric
-- ARGV  the figure, its value, Unix milliseconds, the days' fields

local path, name, value = ARGV[6], ARGV[7], tonumber(ARGV[8])

-- trimDays keeps a page's days within its total. The largest go first, since a wrong number is most often a spike.
local function trimDays(total)
  local days = {}
  for i = 5, #KEYS do
    local score = tonumber(call('ZSCORE', KEYS[i], path) or 0)
    total = total - score
    days[#days + 1] = {key = KEYS[i], field = ARGV[i + 5], score = score}
  end
  table.sort(days, function(a, b) return a.score > b.score end)
  for _, day in ipairs(days) do
    local cut = min(-total, day.score)
    if cut > 0 then
      call('ZINCRBY', day.key, sprintf('%d', -cut), path)
      call('HINCRBY', countsKey, day.field, sprintf('%d', -cut))
      total = total + cut
    end
  end
end

return edit(function(batch)
  local page = batch.pages[path]
  local delta = value - figureOf(page, name)
  shiftPage(batch, page, name, delta)
  shift(page, name .. ':set', tonumber(ARGV[9]))
  if name == 'uniques' then
    set(page, 'uniques:carried', value - call('PFCOUNT', KEYS[4]))
  elseif page == batch.site then
    shift(page, 'views:extra', delta)
  elseif delta < 0 and name == 'views' then
    trimDays(value)
  elseif delta < 0 then
    set(page, name .. ':pool', min(value, get(page, name .. ':pool')))
    trimDays(reactionScore(page))
  end
end)
