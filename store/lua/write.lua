-- What a batch of views and a batch of reactions share. It changes no ranking, but notes the changes in the backlog.
--
-- keys    today         today's ranking
-- args    paths         the pages, each once; "site" is the site
--         namings       a letter for each, for noteNaming
--         maxPages
--         newPages      a letter for each write: whether it may add a page, from bounds.go
--         twins         other spellings of some of the pages
--         twinsOf       those of each write, with tabs between; no list if no write has any
--         day, today    today's date, and the field of its total
--         todaySeconds  how long to keep today's rankings
-- result  the lines that writeReply in write.go reads; or '' if the script must not run

local partBytes = 4096 -- of the backlog
local todaysViews, todaysVisitors = 'views:' .. args.day, 'visitors:' .. args.day
local writeFields = {args.today, todaysViews, todaysVisitors, 'backlog', 'backlog:parts', 'archived', 'used', args.uncounted ~= '' and 'uncounted' or nil}

local site, pages, pageCount -- a damaged record is false
local hashSize, hasSealed = 0, 0
local added = {} -- the paths of the pages that this batch has made

local function readPages()
  site, pages, pageCount = parse(stored.site), {}, tonumber(stored.pages or 0)
  for i, path in ipairs(args.paths) do
    pages[i] = site and (path == 'site' and site or parse(stored[path])) or false
  end
end

local function isNew(page)
  return not (page.text or page.change or page == site)
end

local function hasTwin(write)
  for twin in gmatch(args.twinsOf[write] or '', '[^\t]+') do
    if stored[twin] or added[twin] then
      return true
    end
  end
end

-- refusal returns the outcome of a write whose page cannot count: its record or the [s]ite's is [d]amaged. Or it
-- is new, and a [t]win may have its counts, the site is [f]ull, or the write may add [n]one.
local function refusal(write, page, addsNothing)
  if not page then
    return site and 'd' or 's'
  elseif not isNew(page) then
    return nil
  end
  local letter = sub(args.newPages, write, write)
  if letter == 't' or hasTwin(write) then
    return 't'
  end
  return not addsNothing and ((letter == 'n' and 'n') or (letter ~= 'v' and pageCount >= tonumber(args.maxPages) and 'f'))
end

-- counted returns the outcome of a write that is about to change its page: [c]ounted, with a capital if it adds that page.
local function counted(write, page)
  if not isNew(page) then
    return 'c'
  end
  added[args.paths[args.pageOf[write] + 0]] = true
  return 'C'
end

-- touch notes that a page changed, and by how much its score did.
local function touch(page, change)
  if isNew(page) then
    pageCount = pageCount + 1
  end
  page.change = (page.change or 0) + change
end

-- A full part of the backlog is sealed in a field of its own, so that no write has to copy more than one.
local function appendToBacklog(lines)
  local part = (stored.backlog or '') .. lines
  if #part > partBytes then
    local sealed = stored['backlog:parts'] or '0'
    push(changed, 'backlog:' .. sealed, part)
    push(changed, 'backlog:parts', digits(sealed + 1))
    part, hasSealed = '', 1
  end
  push(changed, 'backlog', part)
end

local function addToTotal(field, gain)
  stored[field] = digits((stored[field] or 0) + gain)
  push(changed, field, stored[field])
end

-- addToDay adds gain to the total that line begins with, and returns line as the backlog has it.
local function addToDay(ranking, line, gain)
  if not stored[line[1]] then -- a day's ranking exists as long as its total does, so a missing one was evicted
    call('ZINCRBY', ranking, 0, '/')
    call('EXPIRE', ranking, args.todaySeconds)
  end
  addToTotal(line[1], gain)
  return #line > 1 and concat(line, '\t') .. '\n' or ''
end

-- store writes the touched pages and the site, adds gain to today's total, and appends any other lines to the backlog.
local function store(outcomes, gain, otherLines)
  local line = {args.today}
  for i, page in ipairs(pages) do
    if page and page.change then
      local naming = sub(args.namings, i, i)
      if naming ~= 'p' or page.rest ~= '' then
        noteNaming(page, naming)
      end
      page.text = format(page)
      push(changed, args.paths[i], page.text)
      push(line, args.paths[i], digits(page.change))
    end
  end
  if not stored[args.today] then
    hashSize = call('HLEN', keys.counts)
  end
  local lines = addToDay(keys.today, line, gain) .. (otherLines or '')
  if lines ~= '' then
    appendToBacklog(lines)
  end
  site.text = format(site)
  push(changed, 'site', site.text)
  push(changed, 'pages', digits(pageCount))
  storeUsed()
  storeUncounted()
  commit(outcomes)
end

local function result(outcomes, tickets)
  local head = {stored.serial or 0, digits(pageCount), hashSize, hasSealed, stored[todaysViews] or 0, stored[todaysVisitors] or 0}
  local lines = {concat(head, ' '), stored.archived or '', outcomes, site and site.text or ''}
  for i, page in ipairs(pages) do
    lines[4 + i] = page and page.text or ''
  end
  for _, ticket in ipairs(tickets) do
    lines[#lines + 1] = ticket.rest
  end
  return concat(lines, '\n')
end
