-- What makes a script that changes counts safe to run twice: it reads the counts hash once,
-- and writes it once together with a receipt. A script that finds its own receipt changes nothing.
--
-- keys  counts
-- args  stateVersion   that of the caller's state of the site
--       writer, batch  who sends it, and a number that grows with each batch of theirs
--       receipts       the field that has this writer's last receipt, among those of a few others
--       now            Unix time
--       bill, spent    the field that counts this month's commands, and how many the caller has to add

local receiptSeconds = 300
local ownFields = {'layout', 'epoch', 'serial', 'pages', 'site', args.receipts, args.bill}

local stored          -- the fields that begin has read
local changed = {}    -- names and values in turn, for commit
local otherReceipts = ''

-- begin reads the fields in some lists. It returns false if the script must not run, because the
-- caller's state is stale or a later batch has overtaken this one. If it has run before, it also returns its outcome.
local function begin(...)
  stored = readFields(ownFields, ...)
  for receipt, writer, batch, at, outcome in gmatch(stored[args.receipts] or '', '((%S+) (%d+) (%d+) (%a+);)') do
    if writer ~= args.writer then
      otherReceipts = otherReceipts .. (args.now - at < receiptSeconds and receipt or '')
    elseif batch == args.batch then
      return true, outcome
    elseif tonumber(batch) > tonumber(args.batch) then
      return false
    end
  end
  return isCurrent(stored)
end

-- commit stores the changed fields, with a receipt that has the outcome in letters.
local function commit(outcome)
  stored.serial = digits((stored.serial or 0) + 1)
  local receipt = concat({args.writer, args.batch, args.now, outcome}, ' ') .. ';'
  stored[args.bill] = digits((stored[args.bill] or 0) + args.spent + commandsRun + 2) -- the script itself, and this command
  call('HSET', keys.counts, 'serial', stored.serial, args.receipts, otherReceipts .. receipt, args.bill, stored[args.bill], unpack(changed))
  commandsRun = -1 - args.spent -- so that the caller takes these off what it has yet to add
end
