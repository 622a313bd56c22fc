package store

import (
	"context"
	"errors"
	"fmt"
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
	// maxIdle is below the 30 s after which Upstash may cut a connection.
	maxIdle  = 25 * time.Second
	poolSize = 64
)

// call is some work on Redis.
type call = func(context.Context, redis.Cmdable) error

// link is the way to Redis: it sets deadlines, and replaces dead connections.
type link struct {
	connect Connector
	client  atomic.Pointer[client]
	log     *slog.Logger
	failing atomic.Bool
}

type client struct {
	redis.UniversalClient
	answeredAt atomic.Int64 // Unix time: the monotonic clock may stand still in a suspend
}

// warm reports whether the client probably holds open connections.
func (c *client) warm() bool {
	return time.Since(time.Unix(c.answeredAt.Load(), 0)) < maxIdle+time.Second
}

func newLink(connect Connector, log *slog.Logger) *link {
	l := &link{connect: connect, log: log}
	l.client.Store(&client{UniversalClient: connect()})
	return l
}

// do runs work that is safe to run twice, and does so if the connection fails.
func (l *link) do(ctx context.Context, work call) error {
	ctx, cancel := context.WithTimeout(ctx, Timeout)
	defer cancel()

	c := l.client.Load()
	if !c.warm() {
		return l.report(c.try(ctx, Timeout, work))
	}
	err := c.try(ctx, patience, work)
	if broken(err) && ctx.Err() == nil {
		l.replace(c)
		err = l.client.Load().try(ctx, Timeout, work)
	}
	return l.report(err)
}

// once runs work that must not run twice.
func (l *link) once(ctx context.Context, work call) error {
	return l.client.Load().try(ctx, patience, work)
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
	var answer redis.Error
	return err != nil && !errors.As(err, &answer)
}

// replace drops a whole pool, because what killed one connection killed the others.
func (l *link) replace(old *client) {
	fresh := &client{UniversalClient: l.connect()}
	if l.client.CompareAndSwap(old, fresh) {
		time.AfterFunc(Timeout, func() { old.Close() }) // after the calls that still use it
	} else {
		fresh.Close()
	}
}

// report logs when Redis begins and ceases to fail, not each request in between.
func (l *link) report(err error) error {
	if err == nil {
		if l.failing.CompareAndSwap(true, false) {
			l.log.Info("Redis answers again")
		}
		return nil
	}
	if l.failing.CompareAndSwap(false, true) {
		l.log.Error("Redis is failing; answering 503 until it is back", "error", err)
	}
	return fmt.Errorf("%w: %w", ErrUnavailable, err)
}

func (l *link) close() error { return l.client.Load().Close() }
