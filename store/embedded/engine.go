// Package embedded is the Redis of `tally local`: miniredis inside the process, with the three
// things that it lacks. Keys expire in real time, the data outlives the process, and
// HyperLogLogs are Redis's own.
package embedded

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"sync"
	"time"

	"github.com/alicebob/miniredis/v2"
	"github.com/alicebob/miniredis/v2/server"

	"github.com/tally/tally/store/socketless"
)

const (
	// expireEvery is how early or late a key may expire. Each round walks all keys.
	expireEvery = 250 * time.Millisecond
	// saveEvery leaves a save half a second to finish, so that a kill loses a second at most.
	saveEvery = 500 * time.Millisecond
)

// Engine serves database 0 of a Redis. It is safe for concurrent use.
type Engine struct {
	folder *folder // nil when nothing is kept
	stop   context.CancelFunc
	upkeep sync.WaitGroup
	saving sync.Mutex // held for a whole save, and taken before mu

	// mu is held for a whole command, script or snapshot, so none sees another half done.
	mu      sync.Mutex
	redis   *miniredis.Miniredis
	server  *server.Server
	clock   time.Time // the moment from which miniredis counts each time to live
	unsaved bool
	saveErr error // of the last save; while it is set, writes are refused
	refused bool  // the command being served has met saveErr
	closed  bool
}

// Open starts an engine on the data in dir, which it creates if need be. With "" nothing is kept.
// It returns ErrInUse while another engine has dir open.
func Open(dir string) (*Engine, error) {
	e := &Engine{redis: miniredis.NewMiniRedis(), clock: wallClock()}
	// Dialling is the only way to start miniredis without a socket.
	first, err := e.redis.Dial()
	if err != nil {
		return nil, fmt.Errorf("start the embedded engine: %w", err)
	}
	_ = first.Close() // closing a pipe cannot fail
	e.server = e.redis.Server()
	e.server.SetPreHook(e.intercept)

	if dir != "" {
		if err := e.load(dir); err != nil {
			e.redis.Close()
			return nil, err
		}
	}
	ctx, stop := context.WithCancel(context.Background())
	e.stop = stop
	e.upkeep.Go(func() { e.keepUp(ctx) })
	return e, nil
}

// Dial is a Dialer for redis.Options. It ignores the address and opens no socket.
func (e *Engine) Dial(context.Context, string, string) (net.Conn, error) {
	e.mu.Lock()
	defer e.mu.Unlock()
	if e.closed {
		return nil, net.ErrClosed
	}
	return socketless.New("embedded", newSession(e).answer), nil
}

// Close saves the data and frees the folder. Later commands fail, and a second Close does nothing.
func (e *Engine) Close() error {
	e.mu.Lock()
	wasClosed := e.closed
	e.closed = true
	e.mu.Unlock()
	if wasClosed {
		return nil
	}
	e.stop()
	e.upkeep.Wait()
	defer e.redis.Close()
	if e.folder == nil {
		return nil
	}
	return errors.Join(e.saveChanges(), e.folder.close())
}

func (e *Engine) keepUp(ctx context.Context) {
	expiries := time.Tick(expireEvery)
	var saves <-chan time.Time
	if e.folder != nil {
		saves = time.Tick(saveEvery)
	}
	for failing := false; ; {
		select {
		case <-ctx.Done():
			return
		case <-expiries:
			e.expire()
		case <-saves:
			err := e.saveChanges()
			if err != nil && !failing {
				slog.Error("new views and reactions get 503 until a save succeeds", "error", err, "fix", SaveFix)
			} else if err == nil && failing {
				slog.Info("the data is saved again")
			}
			failing = err != nil
		}
	}
}

// expire moves miniredis's clock, which otherwise stands still, to the present.
func (e *Engine) expire() {
	e.mu.Lock()
	defer e.mu.Unlock()
	now := wallClock()
	before, _ := e.call(nil, "DBSIZE")
	e.redis.FastForward(now.Sub(e.clock))
	e.clock = now
	if after, _ := e.call(nil, "DBSIZE"); after != before {
		e.unsaved = true // what has expired must leave the disk too
	}
}

// wallClock drops the monotonic reading, which pauses while a laptop sleeps.
func wallClock() time.Time { return time.Now().Round(0) }
