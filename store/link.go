package store

import (
	"context"
	"errors"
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

// link is the way to Redis: it sets deadlines, replaces dead connections and backs off.
type link struct {
	client atomic.Pointer[client]
	health *health
	onSend func(command string)
}

type client struct {
	redis.UniversalClient
	connector  *Connector
	answeredAt atomic.Int64 // Unix time: the monotonic clock may stand still in a suspend
}

// warm reports whether the client probably holds open connections.
func (c *client) warm() bool {
	return time.Since(time.Unix(c.answeredAt.Load(), 0)) < maxIdle+time.Second
}

func newLink(connector *Connector, options Options) *link {
	l := &link{health: newHealth(options.Log), onSend: options.OnSend}
	l.client.Store(l.newClient(connector))
	return l
}

func (l *link) newClient(connector *Connector) *client {
	c := &client{UniversalClient: connector.Client(), connector: connector}
	if l.onSend != nil {
		c.AddHook(sendHook(l.onSend))
	}
	return c
}

// do runs a read, and runs it again if the connection fails.
func (l *link) do(ctx context.Context, work call) error { return l.run(ctx, reading, work) }

// write is do for a write that is safe to run twice.
func (l *link) write(ctx context.Context, work call) error { return l.run(ctx, writing, work) }

// once runs a write that is not. Its caller can do without it, so its failure is nobody's news.
func (l *link) once(ctx context.Context, work call) error {
	if err := l.health.failure(writing); err != nil {
		return err
	}
	return l.client.Load().try(ctx, patience, work)
}

func (l *link) run(ctx context.Context, access access, work call) error {
	if err := l.health.admit(access); err != nil {
		return err
	}
	start := time.Now()
	total, first := timeouts(ctx)
	ctx, cancel := context.WithTimeout(ctx, total)
	defer cancel()

	c := l.client.Load()
	warm := c.warm()
	if !warm {
		first = total // a far server needs it all to connect
	}
	err := c.try(ctx, first, work)
	if l.mend(c, warm, err) && ctx.Err() == nil {
		err = l.client.Load().try(ctx, total, work)
	}
	if deadline, _ := ctx.Deadline(); broken(err) && (errors.Is(err, context.Canceled) || deadline.Sub(start) < patience) {
		return unavailable(err) // the caller left Redis too little time to be blamed
	}
	return l.health.report(access, err)
}

func (c *client) try(ctx context.Context, timeout time.Duration, work call) error {
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	err := work(ctx, c.UniversalClient)
	if !broken(err) {
		c.answeredAt.Store(time.Now().Unix())
	}
	return err
}

// broken tells a failed connection from an error that Redis answered with.
func broken(err error) bool {
	_, answered := errors.AsType[redis.Error](err)
	return err != nil && !answered
}

// mend replaces the client, if a new one could succeed where it failed. It drops
// the whole pool, because what killed one connection killed the others.
func (l *link) mend(old *client, wasWarm bool, err error) (mended bool) {
	connector := old.connector
	if _, moved := redis.IsMovedError(err); moved {
		connector = connector.asCluster()
	} else if demoted := redis.IsReadOnlyError(err); !demoted && (!wasWarm || !broken(err)) {
		return false
	}
	if l.client.Load() != old {
		return true
	}
	if fresh := l.newClient(connector); l.client.CompareAndSwap(old, fresh) {
		time.AfterFunc(2*Timeout, func() { old.Close() }) // after the readers that still use it
	} else {
		fresh.Close()
	}
	return true
}

func (l *link) close() error { return l.client.Load().Close() }

type forOwner struct{}

// ForOwner marks work that no reader waits for, and so may take its time.
func ForOwner(ctx context.Context) context.Context { return context.WithValue(ctx, forOwner{}, true) }

func isForOwner(ctx context.Context) bool { return ctx.Value(forOwner{}) != nil }

func timeouts(ctx context.Context) (total, firstTry time.Duration) {
	if isForOwner(ctx) {
		return ownerTimeout, ownerTimeout / 2
	}
	return Timeout, patience
}

// bounded gives several calls one deadline.
func bounded(ctx context.Context) (context.Context, context.CancelFunc) {
	total, _ := timeouts(ctx)
	return context.WithTimeout(ctx, total)
}
