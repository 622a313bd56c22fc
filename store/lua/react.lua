-- Applies a batch of reactions. Follows write.lua; safe to run twice.
--
-- KEYS    the all-time ranking of views, which lists every page
-- ARGV    the tickets' fields; for each reaction, its page's position, its
--         ticket's positions (one for each name that the page has had), kind,
--         delta, the most that a ticket may hold, and the kinds that it
--         excludes; last, the number of tickets
-- Result  what each ticket now holds

local lastTicketArg = lastPathArg + tonumber(ARGV[#ARGV])

local siteChanges = {} -- by kind

local function change(batch, page, kind, delta)
  if delta < 0 then -- the owner may have lowered a count below what its tickets hold
    delta = max(delta, -get(page, kind))
  end
  add(page, kind, delta)
  siteChanges[kind] = (siteChanges[kind] or 0) + delta
  touch(batch, page, ranks(kind) and delta or 0)
end

local function reactWithTicket(batch, page, ticket, kind, delta, most, rivals)
  local held = get(ticket, kind)
  if (delta > 0 and held >= most) or (delta < 0 and held == 0) then
    return 'u'
  end
  if delta > 0 and ticket.rest ~= '' then
    for rival in gmatch(rivals, '[^ ]+') do
      change(batch, page, rival, -get(ticket, rival))
      set(ticket, rival, 0)
    end
  end
  change(batch, page, kind, delta)
  add(ticket, kind, delta)
  ticket.changed = true
  return 'c'
end

local function reactFromPool(batch, page, kind, delta)
  if get(page, kind .. ':pool') + delta < 0 then
    return 'u'
  end
  change(batch, page, kind, delta)
  add(page, kind .. ':pool', delta)
  return 'c'
end

-- sortTickets returns the changed tickets as fields to set and fields to delete.
local function sortTickets(tickets)
  local fields, emptied = {}, {}
  for i, ticket in ipairs(tickets) do
    if ticket.changed and ticket.rest == '' then
      emptied[#emptied + 1] = ARGV[lastPathArg + i]
    elseif ticket.changed then
      push(fields, ARGV[lastPathArg + i], sub(ticket.rest, 2))
    end
  end
  return fields, emptied
end

local function listNewPages(batch)
  local members = {}
  for i, page in ipairs(batch.pages) do
    if page.change and not page.text then
      push(members, 0, ARGV[8 + i])
    end
  end
  if #members > 0 then
    call('ZADD', KEYS[4], unpack(members))
  end
end

-- ticketAmong prefers a ticket that holds something, and then the page's present name.
local function ticketAmong(tickets, positions)
  local chosen = tickets[tonumber(positions)] -- most pages have had one name
  if chosen then
    return chosen
  end
  for position in gmatch(positions, '%d+') do
    local ticket = tickets[tonumber(position)]
    if ticket.rest ~= '' then
      return ticket
    end
    chosen = chosen or ticket
  end
  return chosen
end

local function react(batch, tickets)
  local outcomes, changed, given = {}, false, 0
  for arg = lastTicketArg + 1, #ARGV - 1, 6 do
    local page, ticket = batch.pages[tonumber(ARGV[arg])], ticketAmong(tickets, ARGV[arg + 1])
    local kind, delta = ARGV[arg + 2], tonumber(ARGV[arg + 3])
    local outcome
    if page.damaged then
      outcome = 'd'
    elseif delta > 0 and not hasRoom(batch, page) then
      outcome = 'f'
    elseif ticket then
      outcome = reactWithTicket(batch, page, ticket, kind, delta, tonumber(ARGV[arg + 4]), ARGV[arg + 5])
    else
      outcome = reactFromPool(batch, page, kind, delta)
    end
    outcomes[#outcomes + 1] = outcome
    if outcome == 'c' then
      changed, given = true, given + max(delta, 0)
    end
  end
  batch.outcomes = concat(outcomes)
  if changed then
    for kind, delta in pairs(siteChanges) do
      add(batch.site, kind, delta)
    end
    local fields, emptied = sortTickets(tickets)
    -- A full Redis refuses a script only before its first write, and allows
    -- HDEL, so the writes that need memory go first.
    listNewPages(batch)
    commit(batch, fields, reactionScore, given)
    if #emptied > 0 then
      call('HDEL', countsKey, unpack(emptied))
    end
  end
end

local batch = begin(lastTicketArg)
if not batch then
  return ''
end
local tickets = {}
for i = 1, lastTicketArg - lastPathArg do
  tickets[i] = {rest = batch.fields[i] and ' ' .. batch.fields[i] or '', changed = false}
end
if not batch.outcomes then
  react(batch, tickets)
end
return result(batch, tickets)
