-- Applies a batch of reactions. Safe to run twice.
--
-- args  tickets  the fields of the batch's tickets, each once
--       and for each reaction:
--       pageOf     its page's position
--       ticketsOf  its ticket's positions, one for each name that the page has had; '' without a ticket
--       steps      "KIND DELTA MOST " for each kind that it changes: add DELTA, but end between 0 and MOST

local siteChanges = {} -- by kind
local given = 0        -- for today's total, which taking back does not lower
local stepPattern = '([^ ]+) ([^ ]+) ([^ ]+) '

local function change(page, kind, delta)
  if delta < 0 then -- the owner may have lowered a count below what its tickets hold
    delta = max(delta, -get(page, kind))
  end
  add(page, kind, delta)
  given = delta > 0 and given + delta or given
  siteChanges[kind] = (siteChanges[kind] or 0) + delta
  touch(page, ranks(kind) and delta or 0)
end

-- useTicket applies steps to a ticket, and returns the changes as kinds and deltas in turn.
local function useTicket(ticket, steps)
  local changes = {}
  for kind, delta, most in gmatch(steps, stepPattern) do
    local held = get(ticket, kind)
    if held > 0 or most ~= '0' then -- most steps are for a rival that the ticket does not hold
      delta = max(0, min(held + delta, most + 0)) - held
      if delta ~= 0 then
        add(ticket, kind, delta)
        push(changes, kind, delta)
        ticket.changed = true
      end
    end
  end
  return changes
end

-- usePool is useTicket for a reaction without a ticket, and so without rivals: only its first step applies.
local function usePool(page, steps)
  local kind, delta = match(steps, stepPattern)
  delta = tonumber(delta)
  return drawFromPool(page, kind, delta) and {kind, delta} or {}
end

local function gives(steps)
  for _, delta in gmatch(steps, stepPattern) do
    if tonumber(delta) > 0 then
      return true
    end
  end
  return false
end

-- ticketAmong prefers a ticket that holds something, and then the page's present name.
local function ticketAmong(tickets, positions)
  local chosen = tickets[tonumber(positions) or 0]
  if chosen then -- most pages have had one name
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

-- apply returns the outcome of one reaction: that it counted, [u]nchanged, or a refusal.
local function apply(i, tickets)
  local page, ticket = pages[args.pageOf[i] + 0], ticketAmong(tickets, args.ticketsOf[i])
  local steps = args.steps[i]
  local bounds = boundsOf(i, ticket and ticket.rest ~= '') -- a ticket that holds something is no new reader
  local refused = refusal(i, page, page and isNew(page) and not gives(steps)) or pastBound(bounds)
  if refused then
    return refused
  end
  local changes = ticket and useTicket(ticket, steps) or usePool(page, steps)
  if #changes == 0 then
    return 'u'
  end
  local outcome = counted(i, page)
  use(bounds)
  for i = 1, #changes, 2 do
    change(page, changes[i], changes[i + 1])
  end
  return outcome
end

local function applyAll(tickets)
  local letters, emptied = {}, {}
  for i = 1, #args.pageOf do
    letters[i] = apply(i, tickets)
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
