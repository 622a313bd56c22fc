-- Counts a batch of views. Safe to run twice.
--
-- keys  siteVisitors, pageVisitors  the HyperLogLogs of the site and of each page
--       seen                        for each view, the key that marks a repeat; none if there is no window
--       referrers                   today's ranking of them
-- args  pageOf, visitors            for each view, its page's position, and its hashed visitor or ''
--       referrers                   for each view, its member in that ranking or ''; the list ends with the last that has one
--       window                      in milliseconds
--       recountEvery                for addVisitors

local referred = {'referrers:' .. args.day} -- a line for the backlog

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
  if visitor ~= '' then
    page.visitors = page.visitors or {}
    page.visitors[#page.visitors + 1] = visitor
    noteVisitorToday(view)
  end
  if (args.referrers[view] or '') ~= '' then
    push(referred, args.referrers[view], '1')
  end
  return outcome
end

local function view()
  local mayRun, outcomes = begin(writeFields, {'sketch', referred[1]}, args.paths, args.twins, args.boundFields)
  if not mayRun then
    return ''
  end
  readPages()
  if not outcomes then
    readSketch()
    local letters, viewsBefore = {}, site and site.views
    for i = 1, #args.pageOf do
      letters[i] = count(i)
    end
    outcomes = concat(letters)
    if find(outcomes, '[cC]') then
      countVisitors()
      storeSketch()
      store(outcomes, site.views - viewsBefore, #referred > 1 and addToDay(keys.referrers, referred, (#referred - 1) / 2))
    end
  end
  return result(outcomes, {})
end
