package store

import (
	"context"
	"errors"
	"net"

	"github.com/redis/go-redis/v9"
	"github.com/redis/go-redis/v9/logging"
)

// go-redis would log every failed dial; link logs each cause once.
func init() { logging.Disable() }

// Connector makes a client with no connections yet. It is called again when the old ones seem dead.
type Connector func() redis.UniversalClient

// ToURL connects to the server at a redis:// or rediss:// address.
func ToURL(url string) (Connector, error) {
	options, err := redis.ParseURL(url)
	if err != nil {
		// The parser's message may quote the password.
		return nil, errors.New("REDIS_URL: not understood; it should look like redis://default:PASSWORD@HOST:6379")
	}
	return toServer(*options), nil
}

// ToDialer connects to whatever dial reaches, such as the embedded engine.
func ToDialer(dial func(ctx context.Context, network, addr string) (net.Conn, error)) Connector {
	return toServer(redis.Options{Dialer: dial})
}

func toServer(options redis.Options) Connector {
	options.Protocol, options.DisableIdentity = 2, true // no billed CLIENT commands
	options.MaxRetries, options.DialerRetries = -1, 1   // link decides what is sent again
	options.ContextTimeoutEnabled = true
	options.ConnMaxIdleTime = maxIdle
	options.PoolSize = poolSize
	return func() redis.UniversalClient {
		options := options
		return redis.NewClient(&options)
	}
}
