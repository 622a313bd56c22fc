-- Counts a batch of views. Follows write.lua; safe to run twice.
-- A view of the page "site" counts for the site alone.
--
-- KEYS  the site's visitors, each page's visitors, each view's repeat mark
--       (none if there is no window)
-- ARGV  the window in milliseconds; for each view, its page's position and its
--       hashed visitor, or ''

local siteVisitorsKey, window = KEYS[4], ARGV[lastPathArg + 1]

local function countVisitors(batch)
  local maybeNew, count = {}, 0
  for i = 1, #namings do
    local page, key = batch.pages[i], KEYS[4 + i]
    local visitors = page.visitors
    -- The site's set holds every page's, so what is old to a page is old to the site.
    if visitors and call('PFADD', key, unpack(visitors)) == 1 then
      countUniques(page, key, page.uniques, #visitors)
      for j = 1, #visitors do
        maybeNew[count + j] = visitors[j]
      end
      count = count + #visitors
    end
  end
  if count > 0 and call('PFADD', siteVisitorsKey, unpack(maybeNew)) == 1 then
    countUniques(batch.site, siteVisitorsKey, batch.site.uniques, count)
  end
end

local function countViews(batch)
  local outcomes, counted = {}, 0
  for i = 1, (#ARGV - lastPathArg - 1) / 2 do
    local page, visitor = batch.pages[ARGV[lastPathArg + 2 * i] + 0], ARGV[lastPathArg + 2 * i + 1]
    local mark = KEYS[4 + #namings + i]
    if page.damaged and page ~= batch.site then
      outcomes[i] = 'd'
    elseif not hasRoom(batch, page) then
      outcomes[i] = 'f'
    elseif mark and not call('SET', mark, '1', 'NX', 'PX', window) then
      outcomes[i] = 'r'
    else
      outcomes[i], counted = 'c', counted + 1
      if page == batch.site then
        add(page, 'views:extra', 1)
      else
        page.views = page.views + 1
        touch(batch, page, 1)
      end
      if visitor ~= '' and page.visitors then
        page.visitors[#page.visitors + 1] = visitor
      elseif visitor ~= '' then
        page.visitors = {visitor}
      end
    end
  end
  batch.outcomes = concat(outcomes)
  if counted > 0 then
    batch.site.views = batch.site.views + counted
    countVisitors(batch)
    commit(batch, {}, function(page) return page.views end, counted)
  end
end

local batch = begin(lastPathArg)
if not batch then
  return ''
end
if not batch.outcomes then
  countViews(batch)
end
return result(batch, {})
