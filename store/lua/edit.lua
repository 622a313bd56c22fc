-- What the owner's scripts share. Follows guard.lua, and so is safe to run twice.
--
-- KEYS    the all-time rankings of views and of reactions; then the script's own
-- ARGV    how many pages, their paths ("site" is the site); then the script's own
-- Result  batch.outcomes, in letters: 'c', unless the change sets its own

local viewsKey, reactionsKey = KEYS[2], KEYS[3]
local lastPathArg = 5 + tonumber(ARGV[5])

local function isKind(name)
  return name ~= 'views' and name ~= 'uniques' and not find(name, ':', 1, true)
end

local function figureOf(record, name)
  return (name == 'views' or name == 'uniques') and record[name] or get(record, name)
end

-- shift changes one figure, but a count not below 0, and returns by how much.
local function shift(record, name, delta)
  local old = figureOf(record, name)
  if find(name, '^named:') or find(name, ':set$') then
    delta = max(old, delta) - old -- marks and times do not add up
  elseif name ~= 'uniques:carried' and name ~= 'views:extra' then
    delta = max(delta, -old)
  end
  if name == 'views' or name == 'uniques' then
    record[name] = old + delta
  else
    set(record, name, old + delta)
  end
  record.change = true
  return delta
end

-- shiftPage is shift, with the site's total kept in step.
local function shiftPage(batch, page, name, delta)
  delta = shift(page, name, delta)
  if page ~= batch.site and name == 'views' then
    batch.site.views = batch.site.views + delta -- a merge may take it below 0 on the way
  elseif page ~= batch.site and isKind(name) then
    shift(batch.site, name, delta)
  end
end

-- openDay makes a day's ranking if it is missing. If the day has a total, Redis has evicted the earlier one.
local function openDay(key, field, seconds)
  if call('EXISTS', key) == 0 then
    if call('HEXISTS', countsKey, field) == 1 then
      call('HSET', countsKey, 'evicted:' .. field, 1)
    end
    call('ZADD', key, 0, '/') -- a sorted set cannot be empty
    call('EXPIRE', key, seconds)
  end
end

local function callIfAny(command, key, list)
  if #list > 0 then
    call(command, key, unpack(list))
  end
end

-- store writes the changed pages, and forgets those that have nothing left.
local function store(batch, fields)
  local views, reactions, gone = {}, {}, {}
  for path, page in pairs(batch.pages) do
    if page.change and page ~= batch.site then
      if page.views > 0 or page.uniques > 0 or page.rest ~= '' then
        batch.pageCount = batch.pageCount + (page.text and 0 or 1)
        push(fields, path, format(page))
        push(views, sprintf('%d', page.views), path)
        local score = reactionScore(page)
        if score > 0 or (page.text and reactionScore(parse(page.text)) > 0) then
          push(reactions, sprintf('%d', score), path)
        end
      elseif page.text then
        batch.pageCount, gone[#gone + 1] = batch.pageCount - 1, path
      end
    end
  end
  if batch.site.views < 0 then -- the owner had set the site below its pages
    add(batch.site, 'views:extra', -batch.site.views)
    batch.site.views = 0
  end
  close(batch, unpack(fields))
  callIfAny('ZADD', viewsKey, views)
  callIfAny('ZADD', reactionsKey, reactions)
  callIfAny('HDEL', countsKey, gone)
  callIfAny('ZREM', viewsKey, gone)
  callIfAny('ZREM', reactionsKey, gone)
end

-- mended takes a record that was edited by hand for what it says. The ranking still has the views that the site's total includes.
local function mended(batch, path, page)
  if page.damaged then
    batch.site.views = batch.site.views + page.views - (call('ZSCORE', viewsKey, path) or page.views)
    page.change = true
  end
  return page
end

-- edit runs change(batch), with batch.pages by path, and stores the result.
local function edit(change)
  local batch, stored = open('edits', unpack(ARGV, 6, lastPathArg))
  if not batch then
    return ''
  end
  if not batch.outcomes then
    batch.outcomes = 'c'
    for arg = 6, lastPathArg do
      local path = ARGV[arg]
      if path ~= 'site' and not batch.pages[path] then
        batch.pages[path] = mended(batch, path, parse(stored[arg - 4]))
      end
    end
    batch.pages.site = batch.site
    change(batch)
    store(batch, {'edits', (stored[1] or 0) + 1})
  end
  return batch.outcomes
end
