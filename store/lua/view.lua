-- Counts a batch of views. Safe to run twice.
--
-- keys  siteVisitors, pageVisitors  the HyperLogLogs of the site and of each page
--       seen                        for each view, the key that marks a repeat; none if there is no window
-- args  pageOf, visitors            for each view, its page's position, and its hashed visitor or ''
--       window                      in milliseconds
--       recountEvery                for addVisitors

local function countVisitors()
  local maybeNew = {}
  for i, page in ipairs(pages) do
    -- The site's HyperLogLog holds every page's, so who is known to a page is known to the site.
    if page and page.visitors and addVisitors(page, keys.pageVisitors[i], page.visitors) then
      for _, visitor in ipairs(page.visitors) do
        maybeNew[#maybeNew + 1] = visitor
      end
    end
  end
  if #maybeNew > 0 then
    addVisitors(site, keys.siteVisitors, maybeNew)
  end
end

-- count returns a view's outcome: that it counted, a [r]epeat, or a refusal.
local function count(view)
  local page, visitor, seenKey = pages[args.pageOf[view] + 0], args.visitors[view], keys.seen[view]
  local bounds = boundsOf(view, false)
  local refused = refusal(view, page) or pastBound(bounds)
  if refused then
    return refused
  elseif seenKey and not call('SET', seenKey, '1', 'NX', 'PX', args.window) then
    return 'r'
  end
  local outcome = counted(view, page)
  use(bounds)
  site.views = site.views + 1
  if page == site then
    addViewOfNoPage(site)
  else
    page.views = page.views + 1
    touch(page, 1)
  end
  if visitor ~= '' and page.visitors then
    page.visitors[#page.visitors + 1] = visitor
  elseif visitor ~= '' then
    page.visitors = {visitor}
  end
  return outcome
end

local function view()
  local mayRun, outcomes = begin(writeFields, args.paths, args.twins, args.boundFields)
  if not mayRun then
    return ''
  end
  readPages()
  if not outcomes then
    local letters, viewsBefore = {}, site and site.views
    for i = 1, #args.pageOf do
      letters[i] = count(i)
    end
    outcomes = concat(letters)
    if find(outcomes, '[cC]') then
      countVisitors()
      store(outcomes, site.views - viewsBefore)
    end
  end
  return result(outcomes, {})
end
