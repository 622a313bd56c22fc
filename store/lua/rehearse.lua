-- Runs a script that is given as the function "play", then deletes its keys,
-- even if it failed. No other client ever sees them. Safe to run twice.

local ok, reply = pcall(play)
redis.call('DEL', unpack(KEYS))
if ok then
  return reply
end
return redis.error_reply(type(reply) == 'table' and reply.err or reply)
