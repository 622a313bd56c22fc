-- Applies a batch of reactions. Safe to run twice.
--
-- args  tickets  the fields of the batch's tickets, each once
--       and for each reaction:
--       pageOf     its page's position
--       ticketsOf  its ticket's positions, one for each name that the page has had; '' without a ticket
--       kinds, deltas
--       most       how many of that kind a ticket may hold
--       rivals     the kinds that it excludes, with spaces between

local siteChanges = {} -- by kind

local function change(page, kind, delta)
  if delta < 0 then -- the owner may have lowered a count below what its tickets hold
    delta = max(delta, -get(page, kind))
  end
  add(page, kind, delta)
  siteChanges[kind] = (siteChanges[kind] or 0) + delta
  touch(page, ranks(kind) and delta or 0)
end

-- useTicket notes a reaction on its ticket, in place of its rivals. It returns false if the ticket has no room, or nothing to take back.
local function useTicket(page, ticket, kind, delta, most, rivals)
  local held = get(ticket, kind)
  if (delta > 0 and held >= most) or (delta < 0 and held == 0) then
    return false
  end
  if delta > 0 and ticket.rest ~= '' then
    for rival in gmatch(rivals, '[^ ]+') do
      change(page, rival, -get(ticket, rival))
      add(ticket, rival, -get(ticket, rival))
    end
  end
  add(ticket, kind, delta)
  ticket.changed = true
  return true
end

-- ticketAmong prefers a ticket that holds something, and then the page's present name.
local function ticketAmong(tickets, positions)
  local chosen = tickets[tonumber(positions) or 0] -- most pages have had one name
  for position in gmatch(chosen and '' or positions, '%d+') do
    local ticket = tickets[tonumber(position)]
    if ticket.rest ~= '' then
      return ticket
    end
    chosen = chosen or ticket
  end
  return chosen
end

-- apply returns the outcome of one reaction: that it counted, [u]nchanged, or a refusal.
local function apply(i, tickets)
  local page, ticket = pages[args.pageOf[i] + 0], ticketAmong(tickets, args.ticketsOf[i])
  local kind, delta = args.kinds[i], tonumber(args.deltas[i])
  local bounds = boundsOf(i, ticket and ticket.rest ~= '') -- a ticket that holds something is no new reader
  local refused = refusal(i, page, delta < 0) or pastBound(bounds)
  if refused then
    return refused
  elseif ticket and not useTicket(page, ticket, kind, delta, tonumber(args.most[i]), args.rivals[i]) then
    return 'u'
  elseif not ticket and not drawFromPool(page, kind, delta) then
    return 'u'
  end
  local outcome = counted(i, page)
  use(bounds)
  change(page, kind, delta)
  return outcome
end

local function applyAll(tickets)
  local letters, given, emptied = {}, 0, {}
  for i = 1, #args.pageOf do
    letters[i] = apply(i, tickets)
    given = given + (find(letters[i], '[cC]') and max(tonumber(args.deltas[i]), 0) or 0)
  end
  local outcomes = concat(letters)
  if not find(outcomes, '[cC]') then
    return outcomes
  end
  for kind, delta in pairs(siteChanges) do
    add(site, kind, delta)
  end
  for i, ticket in ipairs(tickets) do
    if ticket.changed and ticket.rest == '' then
      emptied[#emptied + 1] = args.tickets[i]
    elseif ticket.changed then
      push(changed, args.tickets[i], sub(ticket.rest, 2))
    end
  end
  store(outcomes, given)
  callIfAny('HDEL', keys.counts, emptied) -- last, since a full Redis lets a script go on after any write that it allows
  return outcomes
end

local function react()
  local mayRun, outcomes = begin(writeFields, args.paths, args.twins, args.tickets, args.boundFields)
  if not mayRun then
    return ''
  end
  readPages()
  local tickets = {}
  for i, field in ipairs(args.tickets) do
    tickets[i] = {rest = stored[field] and ' ' .. stored[field] or '', changed = false}
  end
  return result(outcomes or applyAll(tickets), tickets)
end
