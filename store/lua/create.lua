-- Makes a site's counts hash, unless another instance just did. Safe to run twice.
--
-- KEYS  counts
-- ARGV  layout, epoch, secret

if redis.call('HSETNX', KEYS[1], 'secret', ARGV[3]) == 1 then
  redis.call('HSET', KEYS[1], 'layout', ARGV[1], 'epoch', ARGV[2])
end
return 1
