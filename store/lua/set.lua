-- Sets one figure of a page or the site, or one day of a page's views. Follows total.lua; safe to run twice.
--
-- KEYS    its visitors; the days' rankings of that metric, the newest first
-- ARGV    the figure, its value, Unix milliseconds; to set the only day, the
--         seconds left to keep it, or else 0; the days' fields
-- Result  the figure before and after, the visitors before and after; for each
--         day that was set or lowered, its position and its score before and after

local path, name, value = ARGV[6], ARGV[7], tonumber(ARGV[8])
local setAt, daySeconds = tonumber(ARGV[9]), tonumber(ARGV[10])
local visitorsKey, dayKeys, dayFields = KEYS[4], {unpack(KEYS, 5)}, {unpack(ARGV, 11)}

local dayChanges = {}

local function scoreOn(day)
  return tonumber(call('ZSCORE', dayKeys[day], path) or 0)
end

-- A page that falls to 0 stays a member, since a day's ranking must exist as long as its total does.
local function changeDay(day, from, to)
  if to ~= from then
    call('ZADD', dayKeys[day], sprintf('%d', to), path)
    shiftDayTotal(dayFields[day], to - from)
  end
  dayChanges[#dayChanges + 1] = sprintf(' %d %d %d', day, from, to)
end

local function takeFromNewestDays(loss)
  for day = 1, #dayKeys do
    local score = scoreOn(day)
    local cut = min(loss, score)
    if cut > 0 then
      changeDay(day, score, score - cut)
      loss = loss - cut
    end
    if loss == 0 then
      return
    end
  end
end

local function setUniques(batch, page, uniques)
  shiftPage(batch, page, 'uniques', uniques - page.uniques)
  set(page, 'uniques:carried', uniques - call('PFCOUNT', visitorsKey))
  shift(page, 'uniques:set', setAt)
end

local function setOneDay(batch, page)
  local score = scoreOn(1)
  if value ~= score then
    openDay(dayKeys[1], dayFields[1], daySeconds)
  end
  changeDay(1, score, value)
  shiftPage(batch, page, 'views', value - score)
end

local function setTotal(batch, page)
  local delta = value - figureOf(page, name)
  shiftPage(batch, page, name, delta)
  if page == batch.site then
    shift(page, 'views:extra', delta)
  elseif delta < 0 then
    set(page, name .. ':pool', min(value, get(page, name .. ':pool')))
    if name == 'views' or ranks(name) then
      takeFromNewestDays(-delta)
    end
  end
end

-- The result is kept in the receipt, so that a second run can give it too, and a receipt holds only letters.
local function inLetters(numbers)
  return (string.gsub(numbers, '.', function(digit)
    return digit == ' ' and 'z' or string.char(string.byte('a') + tonumber(digit))
  end))
end

return edit(function(batch)
  local page = batch.pages[path]
  local before, uniquesBefore = figureOf(page, name), page.uniques
  if name == 'uniques' then
    setUniques(batch, page, value)
  elseif daySeconds > 0 then
    setOneDay(batch, page)
  else
    setTotal(batch, page)
  end
  shift(page, name .. ':set', setAt)
  if name == 'views' and page ~= batch.site and page.uniques > page.views then
    setUniques(batch, page, page.views)
  end
  batch.outcomes = inLetters(sprintf('%d %d %d %d', before, figureOf(page, name), uniquesBefore, page.uniques) .. concat(dayChanges))
end)
