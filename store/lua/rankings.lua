-- Changes the sorted sets, for the two scripts that do.
--
-- keys  views, reactions  the rankings of all time
--       days              some days' rankings
-- args  for each of those days:
--       dayFields            the field of its total
--       daySeconds           how much longer it is kept
--       dayPaths, dayDeltas  pages, and what to add to each

-- rankAllTime takes records by path. The ranking by views lists every page.
local function rankAllTime(texts)
  local views, reactions, unranked, gone = {}, {}, {}, {}
  for path, text in pairs(texts) do
    local page = text ~= '' and parse(text)
    local score = page and reactionScore(page) or 0
    if page then
      push(views, digits(page.views), path)
    elseif text == '' then
      gone[#gone + 1] = path
    end
    if score > 0 then
      push(reactions, digits(score), path)
    else
      unranked[#unranked + 1] = path
    end
  end
  callIfAny('ZADD', keys.views, views)
  callIfAny('ZADD', keys.reactions, reactions)
  callIfAny('ZREM', keys.views, gone)
  callIfAny('ZREM', keys.reactions, unranked)
end

-- rankDay returns true if the day has a total and no ranking, which means that Redis has evicted that.
local function rankDay(day, hasTotal, dropsZeros)
  local key, paths, deltas = keys.days[day], args.dayPaths[day], args.dayDeltas[day]
  -- The home page is always a member, since a sorted set cannot be empty.
  local scores = call('ZMSCORE', key, '/', unpack(paths))
  local home = table.remove(scores, 1)
  local isMissing = not home and call('EXISTS', key) == 0
  if isMissing and tonumber(args.daySeconds[day]) <= 0 then
    return false
  end
  local members, zeros = {home or 0, '/'}, {}
  for i, path in ipairs(paths) do
    local score = (scores[i] or 0) + deltas[i]
    if score == 0 and dropsZeros and path ~= '/' then
      zeros[#zeros + 1] = path
    else
      push(members, digits(score), path)
    end
  end
  call('ZADD', key, unpack(members))
  callIfAny('ZREM', key, zeros)
  if isMissing then
    call('EXPIRE', key, args.daySeconds[day])
  end
  return isMissing and hasTotal
end
