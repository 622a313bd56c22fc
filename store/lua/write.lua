-- What a batch of views and a batch of reactions share: one HMGET to begin
-- and one HSET to end. Follows guard.lua, and so is safe to run twice.
--
-- KEYS    the all-time ranking, today's ranking; then the script's own
-- ARGV    most pages, today's field, seconds to keep today's ranking, a letter a
--         page (named by [p]ath, [s]lug or [b]oth), the pages' paths; then the
--         script's own
-- Result  a line each: the fields serial, pages and edits; on a day's first
--         write, the size of the hash; 1 if today's ranking had been evicted; a
--         letter an item ([c]ounted, [r]epeat, [u]nchanged, site is [f]ull, page
--         is [d]amaged); the site's record; the pages' records; then the script's own

local allTimeKey, todayKey = KEYS[2], KEYS[3]
local maxPages, todayField, todaySeconds, namings = tonumber(ARGV[5]), ARGV[6], ARGV[7], ARGV[8]
local lastPathArg = 8 + #namings

-- begin reads the pages, and further fields up to ARGV[lastFieldArg].
local function begin(lastFieldArg)
  local batch, stored = open(todayField, 'edits', unpack(ARGV, 9, lastFieldArg))
  if batch then
    batch.today, batch.edits = stored[1] and tonumber(stored[1]), stored[2] or '0'
    batch.fields = {unpack(stored, 3 + #namings)}
    for i = 1, #namings do
      batch.pages[i] = ARGV[8 + i] == 'site' and batch.site or parse(stored[2 + i])
    end
  end
  return batch
end

local function hasRoom(batch, page)
  return page.text or page.change or page == batch.site or batch.pageCount < maxPages
end

-- touch notes that a page changed, and by how much its score did.
local function touch(batch, page, change)
  if not (page.text or page.change) then
    batch.pageCount = batch.pageCount + 1
  end
  page.change = (page.change or 0) + change
end

local function noteNaming(page, naming)
  if naming == 'p' and not find(page.rest, ' named:', 1, true) then
    return
  end
  local wasSlug = get(page, 'named:slug') > 0
  if naming ~= 'p' or wasSlug then
    set(page, 'named:slug', 1)
    if naming ~= 's' or (page.text and not wasSlug) then
      set(page, 'named:path', 1)
    end
  end
end

-- rankToday takes one command for one page, and two for any more.
-- It writes the day's scores over those in members, which has the same paths.
-- It returns true if none of the pages had a score yet.
local function rankToday(batch, paths, changes, members)
  if #paths == 1 then
    return tonumber(call('ZINCRBY', todayKey, changes[1], paths[1])) == changes[1]
  elseif #paths > 1 then
    local scores, allNew = call('ZMSCORE', todayKey, unpack(paths)), true
    for i = 1, #paths do
      members[2 * i - 1], allNew = sprintf('%d', (scores[i] or 0) + changes[i]), allNew and not scores[i]
    end
    call('ZADD', todayKey, unpack(members))
    return allNew
  elseif not batch.today then
    call('ZINCRBY', todayKey, 0, '/') -- the key must exist to be given its expiry
  end
end

-- commit stores the touched pages and the script's own fields, ranks the pages
-- by score(page), and adds counted to today's total.
local function commit(batch, fields, score, counted)
  local paths, changes, ranking, n, ownFields = {}, {}, {}, 0, #fields
  for i = 1, #namings do
    local page, path = batch.pages[i], ARGV[8 + i]
    if page.change then
      noteNaming(page, sub(namings, i, i))
      page.text, n = format(page), n + 1
      paths[n], changes[n] = path, page.change
      fields[ownFields + 2 * n - 1], fields[ownFields + 2 * n] = path, page.text
      ranking[2 * n - 1], ranking[2 * n] = sprintf('%d', score(page)), path -- Redis would format a number as a float, slowly
    end
  end
  if n > 0 then
    call('ZADD', allTimeKey, unpack(ranking))
  end
  local mayBeNew = rankToday(batch, paths, changes, ranking)
  if not batch.today then
    call('EXPIRE', todayKey, todaySeconds)
    batch.size = call('HLEN', countsKey)
  elseif mayBeNew and call('TTL', todayKey) == -1 then -- this write made the key, so Redis had evicted it
    call('EXPIRE', todayKey, todaySeconds)
    batch.evicted = true
    push(fields, 'evicted:' .. todayField, 1)
    push(fields, 'edits', batch.edits + 1) -- so that a copy that is under way starts again
  end
  batch.site.text = false
  close(batch, todayField, (batch.today or 0) + counted, unpack(fields))
end

-- result ends with the rests of the script's own records.
local function result(batch, own)
  local lines = {
    sprintf('%d', batch.serial), sprintf('%d', batch.pageCount), batch.edits, batch.size or 0, batch.evicted and 1 or 0,
    batch.outcomes, format(batch.site),
  }
  for _, page in ipairs(batch.pages) do
    lines[#lines + 1] = not page.damaged and page.text or format(page)
  end
  for i = 1, #own do
    lines[#lines + 1] = own[i].rest
  end
  return concat(lines, '\n')
end
