-- Moves a stretch of the backlog into the sorted sets. A second run finds the cursor moved, and does nothing.
--
-- keys    referrers  those of the days that rank referrers
-- args    stateVersion
--         from, to  the backlog's cursor before and after
--         parts     the fields of the backlog that are then used up
--         paths     the pages in the stretch, each once
--         reacted   those of them whose reactions changed
--         mostReferrers
-- result  'evicted' if a day's ranking had been, or else 'done'; '' if it did nothing

local function fold()
  local stored = readFields({'layout', 'epoch', 'edits', 'backlog:folded'}, args.paths)
  if not isCurrent(stored) or (stored['backlog:folded'] or '') ~= args.from then
    return ''
  end
  call('HSET', keys.counts, 'backlog:folded', args.to) -- first, since a full Redis refuses only a script's first write
  local outcome = 'done'
  for day, field in ipairs(args.dayFields) do
    if rankDay(day, true, false) then
      -- An export or a sync that is under way has to start again, as after the owner's edit.
      call('HSET', keys.counts, 'evicted:' .. field, 1, 'edits', digits((stored.edits or 0) + 1))
      outcome = 'evicted'
    end
  end
  for _, key in ipairs(keys.referrers) do
    call('ZREMRANGEBYRANK', key, 0, digits(-1 - args.mostReferrers))
  end
  rankAllTime(keys.views, args.paths, stored, viewScore)
  rankAllTime(keys.reactions, args.reacted, stored, reactionScore)
  callIfAny('HDEL', keys.counts, args.parts)
  return outcome
end
