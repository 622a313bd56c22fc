-- Records: "views=12 uniques=7 like=3 like:pool=1". See names.go for what the names mean.
-- Taken apart, a record has views, uniques and the rest as text. A ticket is such a rest on its own.

local function figures(text)
  return gmatch(text or '', '([^%s=]+)=(%-?%d+)')
end

-- parse returns nil for a record that was edited by hand. A missing record is all zeros.
local function parse(text)
  local views, uniques, rest = 0, 0, ''
  if text then
    views, uniques, rest = match(text, '^views=(%d+) uniques=(%d+)(.*)$')
    if not views or (rest ~= '' and gsub(rest, ' [^%s=]+=%-?%d+', '') ~= '') then
      return nil
    end
  end
  -- Naming every field now spares the table from growing later.
  return {views = views + 0, uniques = uniques + 0, rest = rest, text = text, change = false, visitors = false}
end

local function format(record)
  return sprintf('views=%d uniques=%d%s', record.views, record.uniques, record.rest)
end

local function get(record, name)
  if record.rest == '' then
    return 0
  end
  local _, equals = find(record.rest, ' ' .. name .. '=', 1, true)
  return equals and tonumber(match(record.rest, '^%-?%d+', equals + 1)) or 0
end

local function add(record, name, delta)
  local rest, label = record.rest, ' ' .. name .. '='
  local from, equals = find(rest, label, 1, true)
  local before, old, after = rest, 0, ''
  if from then
    before, old, after = sub(rest, 1, from - 1), match(rest, '^(%-?%d+)(.*)$', equals + 1)
  end
  local value = old + delta
  record.rest = value ~= 0 and before .. label .. digits(value) .. after or before .. after
end

-- ranks needs args.unranked, the kinds that add nothing to a rank.
local function ranks(kind)
  for i = 1, #args.unranked do
    if kind == args.unranked[i] then
      return false
    end
  end
  return true
end

-- viewScore is nil only for a missing record, since the ranking by views lists every page.
local function viewScore(text)
  return match(text, '^views=(%d+) ') or (text ~= '' and '0' or nil)
end

local function reactionScore(text)
  local record, score = parse(text), 0
  for kind, count in gmatch(record and record.rest or '', ' ([^ =:]+)=(%d+)') do
    score = score + (ranks(kind) and count or 0)
  end
  return score > 0 and digits(score) or nil
end

local function addViewOfNoPage(site)
  add(site, 'views:extra', 1)
end

-- drawFromPool gives or takes back a reaction that has no ticket. It returns false if there is none to take.
local function drawFromPool(page, kind, delta)
  if get(page, kind .. ':pool') + delta < 0 then
    return false
  end
  add(page, kind .. ':pool', delta)
  return true
end

-- noteNaming takes how this batch named the page: by [p]ath, [s]lug or [b]oth.
local function noteNaming(page, naming)
  local wasSlug = get(page, 'named:slug') > 0
  if naming ~= 'p' and not wasSlug then
    add(page, 'named:slug', 1)
  end
  local isBoth = naming == 'b' or (naming == 'p' and wasSlug) or (naming == 's' and page.text and not wasSlug)
  if isBoth and get(page, 'named:path') == 0 then
    add(page, 'named:path', 1)
  end
end

-- addVisitors puts hashed visitors in a record's HyperLogLog, and returns false if it knew them all.
--
-- A lone visitor who changes it is new for sure, so the figure just grows by one. Some new ones
-- change nothing, so it is counted afresh at each multiple of args.recountEvery. The figure never falls.
local function addVisitors(record, key, visitors)
  if call('PFADD', key, unpack(visitors)) == 0 then
    return false
  end
  local before = record.uniques
  record.uniques = before + 1
  if #visitors > 1 or record.uniques % args.recountEvery == 0 then
    local estimate, most = call('PFCOUNT', key) + get(record, 'uniques:carried'), before + #visitors
    local slack = 3 + before / 20
    if estimate < before - slack or estimate > most + slack then -- Redis has evicted the HyperLogLog, or the record
      add(record, 'uniques:carried', most - estimate)
      estimate = most
    end
    -- An estimate may run a little high, but nobody believes more visitors than views.
    record.uniques = max(record.uniques, min(estimate, max(record.views, most)))
  end
  return true
end

-- rebase returns the owner's change, from before to after, on top of what readers have made of the record since.
local function rebase(stored, before, after)
  if (stored or '') == before then
    return after
  end
  local wanted, since = {views = 0, uniques = 0}, {}
  for name, value in figures(after) do
    wanted[name] = tonumber(value)
  end
  for sign, text in pairs({[1] = stored or '', [-1] = before}) do
    for name, value in figures(text) do
      since[name], wanted[name] = (since[name] or 0) + sign * value, wanted[name] or 0
    end
  end
  local record = {rest = ''}
  for name, value in pairs(wanted) do
    value = max(value + (since[name] or 0), min(value, 0))
    if name == 'views' or name == 'uniques' then
      record[name] = value
    else
      add(record, name, value)
    end
  end
  return (record.views > 0 or record.uniques > 0 or record.rest ~= '') and format(record) or ''
end
