//go:debug x509usefallbackroots=1

package store

import (
	"crypto/x509"
	"testing"

	"github.com/tally/tally/internal/testenv"
	"github.com/tally/tally/internal/testenv/upstashtest"
	"github.com/tally/tally/store/conn"
	"github.com/tally/tally/store/embedded"
	"github.com/tally/tally/store/upstash"
)

func TestMain(m *testing.M) {
	x509.SetFallbackRoots(testenv.Roots()) // the line at the top puts them in place of the system's
	testenv.Main(m)
}

// These take seconds to start, so the tests share them.
var (
	sharedCluster  = testenv.Shared(testenv.StartCluster)
	sharedSentinel = testenv.Shared(testenv.StartSentinel)
)

// servers is every kind of server that the suite runs on.
var servers = map[string]func(*testing.T) *conn.Connector{
	"embedded": func(t *testing.T) *conn.Connector {
		engine := must(embedded.Open(""))
		t.Cleanup(func() { engine.Close() })
		return conn.ToDialer(engine.Dial)
	},
	"redis":    func(t *testing.T) *conn.Connector { return must(conn.ToURL(testenv.StartRedis(t).URL())) },
	"tls":      func(t *testing.T) *conn.Connector { return must(conn.ToURL(testenv.StartRedisWithTLS(t).URL())) },
	"acl":      func(t *testing.T) *conn.Connector { return must(conn.ToURL(testenv.StartRedisWithUser(t).URL())) },
	"valkey":   func(t *testing.T) *conn.Connector { return must(conn.ToURL(testenv.StartValkey(t).URL())) },
	"cluster":  func(t *testing.T) *conn.Connector { return must(conn.ToURL(sharedCluster(t))) },
	"sentinel": func(t *testing.T) *conn.Connector { return must(conn.ToURL(sharedSentinel(t))) },
	"rest": func(t *testing.T) *conn.Connector {
		server := upstashtest.Start(t, testenv.StartRedis(t).Addr)
		return conn.ToDialer(upstash.Dialer(server.URL, server.Token))
	},
}
