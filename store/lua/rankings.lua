-- Changes the sorted sets, for the two scripts that do.
--
-- keys  views, reactions  the rankings of all time
--       days              some days' rankings
-- args  for each of those days:
--       dayFields            the field of its total
--       daySeconds           how much longer its ranking is kept; 0 if it has none
--       dayPaths, dayDeltas  pages, and what to add to each

-- rankAllTime gives each page the score that scoreOf finds in its record. With no score, it leaves the ranking.
local function rankAllTime(key, paths, texts, scoreOf)
  local members, gone = {}, {}
  for _, path in ipairs(paths) do
    local score = scoreOf(texts[path] or '')
    if score then
      push(members, score, path)
    else
      gone[#gone + 1] = path
    end
  end
  callIfAny('ZADD', key, members)
  callIfAny('ZREM', key, gone)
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
