-- What a batch of views and a batch of reactions share. It changes no ranking, but notes the changes in the backlog.
--
-- keys    today         today's ranking
-- args    paths         the pages, each once; "site" is the site
--         namings       a letter for each, for noteNaming
--         maxPages
--         newPages      a letter for each write: whether it may add a page, from bounds.go
--         twins         other spellings of some of the pages
--         twinsOf       those of each write, with tabs between; no list if no write has any
--         today         the field of today's total
--         todaySeconds  how long to keep today's ranking
-- result  the lines that writeReply in write.go reads; or '' if the script must not run

local partBytes = 4096 -- of the backlog
local writeFields = {args.today, 'backlog', 'backlog:parts', 'archived', 'used', args.uncounted ~= '' and 'uncounted' or nil}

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
local function appendToBacklog(line)
  local part = (stored.backlog or '') .. line
  if #part > partBytes then
    local sealed = stored['backlog:parts'] or '0'
    push(changed, 'backlog:' .. sealed, part)
    push(changed, 'backlog:parts', digits(sealed + 1))
    part, hasSealed = '', 1
  end
  push(changed, 'backlog', part)
end

-- store writes the touched pages and the site, and adds gain to today's total.
local function store(outcomes, gain)
  local line = {args.today}
  for i, page in ipairs(pages) do
    if page and page.change then
      local naming = sub(args.namings, i, i)
      if naming ~= 'p' or page.rest ~= '' then
        noteNaming(page, naming)
      end
      page.text = format(page)
      push(changed, args.paths[i], page.text)
      push(line, args.paths[i], page.change == 1 and '1' or digits(page.change))
    end
  end
  if #line > 1 then
    appendToBacklog(concat(line, '\t') .. '\n')
  end
  if not stored[args.today] then -- a day's ranking exists as long as its total does, so a missing one was evicted
    call('ZINCRBY', keys.today, 0, '/')
    call('EXPIRE', keys.today, args.todaySeconds)
    hashSize = call('HLEN', keys.counts)
  end
  site.text = format(site)
  push(changed, 'site', site.text)
  push(changed, 'pages', digits(pageCount))
  push(changed, args.today, digits((stored[args.today] or 0) + gain))
  storeUsed()
  storeUncounted()
  commit(outcomes)
end

local function result(outcomes, tickets)
  local lines = {concat({stored.serial or 0, digits(pageCount), hashSize, hasSealed}, ' '), stored.archived or '', outcomes, site and site.text or ''}
  for i, page in ipairs(pages) do
    lines[4 + i] = page and page.text or ''
  end
  for _, ticket in ipairs(tickets) do
    lines[#lines + 1] = ticket.rest
  end
  return concat(lines, '\n')
end
