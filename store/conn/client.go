// Package conn is the way to Redis: it connects, sets deadlines, replaces dead connections, backs off and counts commands.
package conn

import (
	"context"
	"errors"
	"log/slog"
	"sync/atomic"
	"time"

	"github.com/redis/go-redis/v9"
)

const (
	// Timeout bounds a reader's wait for Redis, so that even a 503 comes within two seconds.
	Timeout = 1500 * time.Millisecond
	// patience is what an open connection gets before it is taken for dead, as
	// it is after the machine was suspended. The rest of Timeout is for a new one.
	patience = 700 * time.Millisecond
	// ownerTimeout bounds one step of the owner's work, which may be large and come from far away.
	ownerTimeout = 30 * time.Second
	// maxIdle is below the 30 s after which Upstash may cut a connection.
	maxIdle  = 25 * time.Second
	poolSize = 64
)

// call is some work on Redis.
type call = func(context.Context, redis.Cmdable) error

// ErrUnavailable wraps every failure of Redis. A write that gets it was stored once or not at all.
var ErrUnavailable = errors.New("the store is unavailable")

// Client sends commands to one server, cluster or set of sentinels. It connects at its first use.
type Client struct {
	Meter  Meter
	pool   atomic.Pointer[pool]
	health *health
}

// pool is one set of connections.
type pool struct {
	redis.UniversalClient
	connector  *Connector
	answeredAt atomic.Int64 // Unix time: the monotonic clock may stand still in a suspend
}

// warm reports whether the pool probably holds open connections.
func (p *pool) warm() bool {
	return time.Since(time.Unix(p.answeredAt.Load(), 0)) < maxIdle+time.Second
}

// New returns a client that tells onSend, unless that is nil, the name of each command.
func New(connector *Connector, log *slog.Logger, onSend func(command string)) *Client {
	c := &Client{health: newHealth(log), Meter: Meter{onSend: onSend}}
	c.pool.Store(c.newPool(connector))
	return c
}

func (c *Client) newPool(connector *Connector) *pool {
	p := &pool{UniversalClient: connector.Client(), connector: connector}
	p.AddHook(meterHook{&c.Meter})
	return p
}

// Read runs a read, and runs it again if the connection fails.
func (c *Client) Read(ctx context.Context, work call) error { return c.run(ctx, reading, work) }

// Write is Read for a write that is safe to run twice.
func (c *Client) Write(ctx context.Context, work call) error { return c.run(ctx, writing, work) }

// WriteOnce runs a write that is unsafe to repeat, with no retry.
// A failure is not logged, because its callers can do without the write.
func (c *Client) WriteOnce(ctx context.Context, work call) error {
	if err := c.health.failure(writing); err != nil {
		return err
	}
	return c.pool.Load().try(ctx, patience, work)
}

// Ping reports whether Redis answers. Upstash does not bill a PING, and answers it even
// when the quota is spent, so during an outage this asks for a key instead.
func (c *Client) Ping(ctx context.Context, key string) error {
	failing := c.health.failure(reading) != nil
	return c.Read(ctx, func(ctx context.Context, r redis.Cmdable) error {
		if failing {
			return r.Exists(ctx, key).Err()
		}
		return r.Ping(ctx).Err()
	})
}

// Fail logs something wrong with the data as a failure of Redis, and returns it as ErrUnavailable.
func (c *Client) Fail(err error) error { return c.health.report(reading, err) }

func (c *Client) run(ctx context.Context, access access, work call) error {
	if err := c.health.admit(access); err != nil {
		return err
	}
	start := time.Now()
	total, first := timeouts(ctx)
	ctx, cancel := context.WithTimeout(ctx, total)
	defer cancel()

	p := c.pool.Load()
	warm := p.warm()
	if !warm {
		first = total // a far server needs it all to connect
	}
	err := p.try(ctx, first, work)
	if c.mend(p, warm, err) && ctx.Err() == nil {
		err = c.pool.Load().try(ctx, total, work)
	}
	if deadline, _ := ctx.Deadline(); broken(err) && (errors.Is(err, context.Canceled) || deadline.Sub(start) < patience) {
		return Unavailable(err) // the caller left Redis too little time to be blamed
	}
	return c.health.report(access, err)
}

func (p *pool) try(ctx context.Context, timeout time.Duration, work call) error {
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	err := work(ctx, p.UniversalClient)
	if !broken(err) {
		p.answeredAt.Store(time.Now().Unix())
	}
	return err
}

// broken tells a failed connection from an error that Redis answered with.
func broken(err error) bool {
	_, answered := errors.AsType[redis.Error](err)
	return err != nil && !answered
}

// mend replaces the pool, if a new one could succeed where it failed. It drops
// every connection, because what killed one connection killed the others.
func (c *Client) mend(old *pool, wasWarm bool, err error) (mended bool) {
	connector := old.connector
	if _, moved := redis.IsMovedError(err); moved {
		connector = connector.asCluster()
	} else if demoted := err != nil && causeOf(err) == replica; !demoted && (!wasWarm || !broken(err)) {
		return false
	}
	if c.pool.Load() != old {
		return true
	}
	if fresh := c.newPool(connector); c.pool.CompareAndSwap(old, fresh) {
		time.AfterFunc(2*Timeout, func() { old.Close() }) // after the readers that still use it
	} else {
		fresh.Close()
	}
	return true
}

// Close ends the connections.
func (c *Client) Close() error { return c.pool.Load().Close() }

type forOwner struct{}

// ForOwner marks work that no reader waits for, and so may take its time.
func ForOwner(ctx context.Context) context.Context { return context.WithValue(ctx, forOwner{}, true) }

func timeouts(ctx context.Context) (total, firstTry time.Duration) {
	if ctx.Value(forOwner{}) != nil {
		return ownerTimeout, ownerTimeout / 2
	}
	return Timeout, patience
}

// Bounded gives several calls one deadline.
func Bounded(ctx context.Context) (context.Context, context.CancelFunc) {
	total, _ := timeouts(ctx)
	return context.WithTimeout(ctx, total)
}
