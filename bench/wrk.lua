-- Arguments: a file of request templates, each ended by a zero byte, and the
-- number of readers so far. Every request comes from the next reader, whose
-- number makes its address and id. wrk shares the machine with the servers, so
-- a request costs one string.format, and answers never enter Lua.

local format, band, rshift = string.format, bit.band, bit.rshift
local templates, count, readers = {}, 0, 0
local worker

-- wrk asks for one request to check it, and never sends that one.
sent = -1

function setup(thread)
  worker = thread
end

function init(args)
  local file = assert(io.open(args[1], "rb"))
  for template in file:read("*a"):gmatch("%Z+") do
    count = count + 1
    templates[count] = template
  end
  file:close()
  readers = tonumber(args[2])
end

function request()
  sent = sent + 1
  local n = readers + sent
  return format(templates[n % count + 1], band(rshift(n, 16), 255), band(rshift(n, 8), 255), band(n, 255), n)
end

function done(summary, latency)
  local e = summary.errors
  io.stderr:write(format(
    '{"sent":%d,"answered":%d,"refused":%d,"broken":%d,"elapsed":%.0f,"p99":%.0f}',
    worker:get("sent"), summary.requests, e.status, e.connect + e.read + e.write + e.timeout,
    summary.duration * 1000, latency:percentile(99) * 1000))
end
