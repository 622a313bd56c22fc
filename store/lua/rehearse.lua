-- Counts views, and then deletes the script's keys even if that failed. No other client ever sees them. Safe to run twice.

local function rehearse()
  local ok, reply = pcall(view)
  call('DEL', unpack(KEYS))
  commandsRun = commandsRun + (stored and stored[args.bill] or 0) -- the bill went with the keys, so the caller still owes it
  if not ok then
    error(reply, 0)
  end
  return reply
end
