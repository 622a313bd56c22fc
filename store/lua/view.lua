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

-- count returns a view's outcome: [c]ounted, a [r]epeat, or a refusal.
local function count(page, visitor, seenKey)
  local refused = refusal(page)
  if refused then
    return refused
  elseif seenKey and not call('SET', seenKey, '1', 'NX', 'PX', args.window) then
    return 'r'
  end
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
  return 'c'
end

local function view()
  local mayRun, outcomes = begin(writeFields, args.paths)
  if not mayRun then
    return ''
  end
  readPages()
  if not outcomes then
    local letters, viewsBefore = {}, site and site.views
    for i, position in ipairs(args.pageOf) do
      letters[i] = count(pages[position + 0], args.visitors[i], keys.seen[i])
    end
    outcomes = concat(letters)
    if find(outcomes, 'c', 1, true) then
      countVisitors()
      store(outcomes, site.views - viewsBefore)
    end
  end
  return result(outcomes, {})
end
