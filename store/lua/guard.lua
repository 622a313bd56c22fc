-- What makes a script that changes counts safe to run twice. Follows record.lua.
--
-- Each writer numbers its batches, and the "receipts" field remembers each
-- writer's last number and outcomes for five minutes.
--
-- KEYS    counts; then the script's own
-- ARGV    stamp, writer, batch number, Unix time; then the script's own
-- Result  empty if the stamp is stale, or a later batch has overtaken this one

local countsKey = KEYS[1]
local stamp, writer, number, now = ARGV[1], ARGV[2], tonumber(ARGV[3]), tonumber(ARGV[4])
local receiptSeconds = 300

-- open returns the batch and the fields asked for, or nil if it must not run.
-- A batch that has run before comes with its outcomes.
local function open(...)
  local stored = call('HMGET', countsKey, 'layout', 'epoch', 'serial', 'receipts', 'pages', 'site', ...)
  if (stored[1] or '') .. '/' .. (stored[2] or '') ~= stamp then
    return nil
  end
  local batch = {
    serial = tonumber(stored[3] or 0),
    otherReceipts = '',
    pageCount = tonumber(stored[5] or 0),
    site = parse(stored[6]),
    pages = {},
  }
  for receipt, by, last, at, outcomes in gmatch(stored[4] or '', '((%S+) (%d+) (%d+) (%a+);)') do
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
  return batch, {unpack(stored, 7)}
end

-- close stores the site's own fields and the given ones.
local function close(batch, ...)
  batch.serial = batch.serial + 1
  local receipt = writer .. ' ' .. ARGV[3] .. ' ' .. ARGV[4] .. ' ' .. batch.outcomes .. ';'
  call('HSET', countsKey, 'serial', sprintf('%d', batch.serial), 'receipts', batch.otherReceipts .. receipt,
    'pages', sprintf('%d', batch.pageCount), 'site', format(batch.site), ...)
end
