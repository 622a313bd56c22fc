package conn

import (
	"context"
	"errors"
	"net"
	"net/url"

	"github.com/redis/go-redis/v9"
	"github.com/redis/go-redis/v9/logging"
)

// go-redis would log every failed dial; health logs each cause once.
func init() { logging.Disable() }

// Connector makes clients for one server, cluster or set of sentinels.
type Connector struct {
	options redis.UniversalOptions
}

// ToURL connects to a redis:// or rediss:// address. With master_name= it is a
// sentinel's, and otherwise with addr= a cluster's.
func ToURL(address string) (*Connector, error) {
	options, err := parseURL(address)
	if err != nil {
		// The parsers' messages may quote the password.
		return nil, errors.New("REDIS_URL: not understood; it should look like redis://default:PASSWORD@HOST:6379")
	}
	return &Connector{options}, nil
}

// ToDialer connects to whatever dial reaches, such as the embedded engine.
func ToDialer(dial func(ctx context.Context, network, addr string) (net.Conn, error)) *Connector {
	return &Connector{redis.UniversalOptions{Dialer: dial}}
}

func parseURL(address string) (options redis.UniversalOptions, err error) {
	parsed, err := url.Parse(address)
	if err != nil {
		return options, err
	}
	switch query := parsed.Query(); {
	case query.Has("master_name"):
		o, err := redis.ParseFailoverURL(address)
		if err != nil {
			return options, err
		}
		return redis.UniversalOptions{
			Addrs: o.SentinelAddrs, Username: o.Username, Password: o.Password, TLSConfig: o.TLSConfig, DB: o.DB,
			MasterName: o.MasterName, SentinelUsername: o.SentinelUsername, SentinelPassword: o.SentinelPassword,
		}, nil
	case query.Has("addr"):
		o, err := redis.ParseClusterURL(address)
		if err != nil {
			return options, err
		}
		return redis.UniversalOptions{
			Addrs: o.Addrs, Username: o.Username, Password: o.Password, TLSConfig: o.TLSConfig, IsClusterMode: true,
		}, nil
	}
	o, err := redis.ParseURL(address)
	if err != nil {
		return options, err
	}
	return redis.UniversalOptions{Addrs: []string{o.Addr}, Username: o.Username, Password: o.Password, TLSConfig: o.TLSConfig, DB: o.DB}, nil
}

// Client returns a client with no connections yet.
func (c *Connector) Client() redis.UniversalClient {
	options := c.options
	options.Protocol, options.DisableIdentity = 2, true // no billed CLIENT commands
	options.MaxRetries, options.DialerRetries = -1, 1   // Client decides what is sent again
	options.ContextTimeoutEnabled = true
	options.ReadTimeout, options.WriteTimeout = ownerTimeout, ownerTimeout
	options.ConnMaxIdleTime = maxIdle
	options.PoolSize, options.PipelinePoolSize = poolSize, -1 // a pool for pipelines alone would have to connect again
	options.ReadBufferSize, options.WriteBufferSize = 16<<10, 16<<10
	return redis.NewUniversalClient(&options)
}

// asCluster is for a plain address that turned out to be a cluster's node.
func (c Connector) asCluster() *Connector {
	c.options.IsClusterMode = true
	return &c
}
