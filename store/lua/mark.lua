-- Replaces the archive's mark, if the site is as the caller saw it. Safe to run twice.
--
-- args    secret, edits, from  the secret, the count of edits and the mark that the caller saw
--         to                   the new mark
-- result  'done' if the site has the new mark, or else ''

local function mark()
  local stored = readFields({'secret', 'edits', 'archived'})
  if stored.secret == args.secret and (stored.edits or '0') == args.edits and (stored.archived or '') == args.from then
    call('HSET', keys.counts, 'archived', args.to)
    return 'done'
  end
  return stored.archived == args.to and 'done' or ''
end
