-- Adds to the day's tally of what was not counted, which an instance hands over with its next write.
--
-- args  uncounted  names and what to add to each, as in a record; or ''

local mostBytes = 8192 -- past it, no further page is listed

local function storeUncounted()
  if args.uncounted == '' then
    return
  end
  local day, rest = match(stored.uncounted or '', '^(%S+)(.*)$')
  local tally = {rest = day == args.day and rest or ''}
  for name, count in figures(args.uncounted) do
    if sub(name, 1, 1) ~= '/' or #tally.rest < mostBytes or get(tally, name) ~= 0 then
      add(tally, name, count)
    end
  end
  push(changed, 'uncounted', args.day .. tally.rest)
end
