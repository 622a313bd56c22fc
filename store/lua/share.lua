-- Replaces what imports gave some pages. Follows edit.lua; safe to run twice.
-- There is one page for each share, so a page may come more than once.
--
-- KEYS  each import's shares
-- ARGV  for each share: its import's position, the page's name in that import, and the new share, or ''

local function sharesByImport()
  local imports = {}
  for i = 1, #KEYS - 3 do
    imports[i] = {key = KEYS[3 + i], paths = {}, names = {}, shares = {}}
  end
  for i = 1, lastPathArg - 5 do
    local arg = lastPathArg + 3 * i - 2
    local import = imports[tonumber(ARGV[arg])]
    local n = #import.paths + 1
    import.paths[n], import.names[n], import.shares[n] = ARGV[5 + i], ARGV[arg + 1], ARGV[arg + 2]
  end
  return imports
end

local function addTo(net, share, sign)
  for name, value in figures(share) do
    net[name] = (net[name] or 0) + sign * tonumber(value)
  end
end

-- replace stores one import's new shares, and adds how they differ from the old to each page's net change.
local function replace(import, nets)
  local kept, withdrawn = {}, {}
  for i, old in ipairs(call('HMGET', import.key, unpack(import.names))) do
    local path, share = import.paths[i], import.shares[i]
    if share ~= (old or '') then
      nets[path] = nets[path] or {}
      addTo(nets[path], share, 1)
      addTo(nets[path], old, -1)
      if share == '' then
        withdrawn[#withdrawn + 1] = import.names[i]
      else
        push(kept, import.names[i], share)
      end
    end
  end
  callIfAny('HSET', import.key, kept)
  callIfAny('HDEL', import.key, withdrawn)
end

-- apply takes net changes, since a count stops at 0: a withdrawal on its own could take less than it should.
local function apply(batch, page, net)
  local shortfall = -(page.uniques + (net.uniques or 0))
  if shortfall > 0 then -- or new visitors would first have to make up for it
    net['uniques:carried'] = (net['uniques:carried'] or 0) + shortfall
  end
  local names = {}
  for name in pairs(net) do
    names[#names + 1] = name
  end
  table.sort(names)
  for _, name in ipairs(names) do
    if page == batch.site and name == 'views' then
      page.views = page.views + net.views -- its pages may yet raise it, so it is kept from below 0 when stored
    else
      shiftPage(batch, page, name, net[name])
    end
  end
end

return edit(function(batch)
  local nets = {}
  for _, import in ipairs(sharesByImport()) do
    if #import.names > 0 then
      replace(import, nets)
    end
  end
  for path, net in pairs(nets) do
    apply(batch, batch.pages[path], net)
  end
end)
