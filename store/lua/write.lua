-- What a batch of views and a batch of reactions share: one HMGET to begin
-- and one HSET to end.
--
-- Running it twice is safe. Each writer numbers its batches, and the "receipts"
-- field remembers each writer's last number and outcomes for five minutes.
--
-- KEYS    counts, the all-time ranking, today's ranking; then the script's own
-- ARGV    stamp, writer, batch number, Unix time, most pages, today's field,
--         seconds to keep today's ranking, a letter a page (named by [p]ath,
--         [s]lug or [b]oth), the pages' paths; then the script's own
-- Result  serial, a letter an item ([c]ounted, [r]epeat, [u]nchanged, site is
--         [f]ull), the site's record, the pages' records; then the script's own.
--         Empty if the stamp is stale or a later batch has overtaken this one.

local countsKey, allTimeKey, todayKey = KEYS[1], KEYS[2], KEYS[3]
local stamp, writer, number, now = ARGV[1], ARGV[2], tonumber(ARGV[3]), tonumber(ARGV[4])
local maxPages, todayField, todaySeconds, namings = tonumber(ARGV[5]), ARGV[6], ARGV[7], ARGV[8]
local lastPathArg = 8 + #namings
local receiptSeconds = 300

local function readReceipts(batch, text)
  batch.otherReceipts = ''
  for receipt, by, last, at, outcomes in string.gmatch(text, '((%S+) (%d+) (%d+) (%a+);)') do
    if by ~= writer then
      if now - tonumber(at) < receiptSeconds then
        batch.otherReceipts = batch.otherReceipts .. receipt
      end
    elseif tonumber(last) == number then
      batch.outcomes = outcomes
    elseif tonumber(last) > number then
      return nil
    end
  end
  return batch
end

-- begin reads the pages, and further fields up to ARGV[lastFieldArg].
-- The batch comes back with its outcomes if it has run before.
local function begin(lastFieldArg)
  local stored = call('HMGET', countsKey,
    'layout', 'epoch', 'serial', 'receipts', 'pages', 'site', todayField, unpack(ARGV, 9, lastFieldArg))
  if (stored[1] or '') .. '/' .. (stored[2] or '') ~= stamp then
    return nil
  end
  local batch = {
    serial = tonumber(stored[3] or 0),
    pageCount = tonumber(stored[5] or 0),
    site = parse(stored[6]),
    today = stored[7] and tonumber(stored[7]),
    pages = {},
    fields = {unpack(stored, 8 + #namings)},
  }
  for i = 1, #namings do
    batch.pages[i] = parse(stored[7 + i])
  end
  return readReceipts(batch, stored[4] or '')
end

local function hasRoom(batch, page)
  return page.text or page.change or batch.pageCount < maxPages
end

-- touch notes that a page changed, and by how much its score did.
local function touch(batch, page, change)
  if not (page.text or page.change) then
    batch.pageCount = batch.pageCount + 1
  end
  page.change = (page.change or 0) + change
end

local function noteNaming(page, naming)
  if naming == 'p' and page.rest == '' then
    return
  end
  local wasSlug = get(page, 'named:slug') == 1
  if naming ~= 'p' or wasSlug then
    set(page, 'named:slug', 1)
    if naming ~= 's' or (page.text and not wasSlug) then
      set(page, 'named:path', 1)
    end
  end
end

-- commit stores the touched pages and the script's own fields, ranks the pages
-- by score(page), and adds counted to today's total.
local function commit(batch, fields, score, counted)
  local ranking = {}
  for i, page in ipairs(batch.pages) do
    if page.change then
      local path = ARGV[8 + i]
      noteNaming(page, sub(namings, i, i))
      page.text = format(page)
      push(fields, path, page.text)
      push(ranking, sprintf('%d', score(page)), path) -- left to Redis, a number takes the slow way of floats
      call('ZINCRBY', todayKey, page.change == 1 and '1' or page.change, path)
    end
  end
  call('ZADD', allTimeKey, unpack(ranking))
  if not batch.today then
    call('EXPIRE', todayKey, todaySeconds)
  end
  batch.serial = batch.serial + 1
  local receipt = writer .. ' ' .. ARGV[3] .. ' ' .. ARGV[4] .. ' ' .. batch.outcomes .. ';'
  call('HSET', countsKey, 'serial', batch.serial, 'receipts', batch.otherReceipts .. receipt,
    'pages', batch.pageCount, 'site', format(batch.site), todayField, (batch.today or 0) + counted, unpack(fields))
end

local function result(batch)
  local reply = {sprintf('%d', batch.serial), batch.outcomes, format(batch.site)}
  for i, page in ipairs(batch.pages) do
    reply[3 + i] = page.text or format(page)
  end
  return reply
end
