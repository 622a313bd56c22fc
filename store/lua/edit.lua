-- Applies one of the owner's changes, which edit.go has worked out from what it read. Safe to run twice.
--
-- keys    others               the keys that the commands name
-- args    edits                how many edits the site had had when it was read
--         paths, before, after the records as they were read and as they should be; "site" is the site
--         dayTotals            what to add to each day's total
--         commands             writes to other keys, each a list of words
--         fields               names and values in turn, for the counts hash
--         leastSerial          the serial goes at least this high
--         dropsSite            '1' if the commands drop the counts hash, of which only the layout is put back
-- result  'done'; or '' if the site is not as it was read

local function changeRecords()
  local pageCount, pages, texts, gone = tonumber(stored.pages or 0), {}, {}, {}
  for i, path in ipairs(args.paths) do
    local text = rebase(stored[path], args.before[i], args.after[i])
    if path ~= 'site' then
      pages[#pages + 1], texts[path] = path, text
      pageCount = pageCount + (text ~= '' and 1 or 0) - (stored[path] and 1 or 0)
    end
    if text ~= '' then
      push(changed, path, text)
    elseif stored[path] then
      gone[#gone + 1] = path
    end
  end
  push(changed, 'pages', digits(pageCount))
  callIfAny('HDEL', keys.counts, gone)
  rankAllTime(keys.views, pages, texts, viewScore)
  rankAllTime(keys.reactions, pages, texts, reactionScore)
end

local function changeDays()
  for day, field in ipairs(args.dayFields) do
    if rankDay(day, stored[field], true) then
      push(changed, 'evicted:' .. field, 1)
    end
    push(changed, field, digits(max(0, (stored[field] or 0) + args.dayTotals[day])))
  end
end

local function edit()
  local mayRun, outcome = begin({'edits'}, args.paths, args.dayFields)
  if outcome then
    return 'done'
  elseif not mayRun or (stored.edits or '0') ~= args.edits then
    return ''
  end
  -- A full Redis judges a script by its first write. It lets one through that begins by deleting, and must refuse any other.
  if #args.commands == 0 or args.commands[1][1] ~= 'UNLINK' then
    call('HSET', keys.counts, 'edits', args.edits)
  end
  for _, words in ipairs(args.commands) do
    call(unpack(words))
  end
  if args.dropsSite == '1' then
    push(changed, 'layout', stored.layout)
    stored.site, stored.pages = false, false
  end
  changeRecords()
  changeDays()
  for _, word in ipairs(args.fields) do
    changed[#changed + 1] = word
  end
  push(changed, 'edits', digits(args.edits + 1))
  stored.serial = max(tonumber(stored.serial or 0), tonumber(args.leastSerial))
  commit('c')
  return 'done'
end
