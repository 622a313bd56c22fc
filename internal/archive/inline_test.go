package archive

import (
	"log/slog"
	"net"
	"sync/atomic"
	"testing"
	"time"

	"github.com/tally/tally/internal/testenv/sqltest"
	"github.com/tally/tally/store"
)

func TestOnlyOneInstanceAnHourTriesADatabaseThatIsDown(t *testing.T) {
	t.Parallel()
	b := newBlog(t, sqltest.SQLite(t))
	broken, err := net.Listen("tcp", "127.0.0.1:0")
	b.must(err)
	defer broken.Close()
	var calls atomic.Int32
	go func() {
		for conn, err := broken.Accept(); err == nil; conn, err = broken.Accept() {
			calls.Add(1)
			conn.Close()
		}
	}()
	b.db.URL = "postgres://tally@" + broken.Addr().String() + "/blog?sslmode=disable"
	newInstanceTries := func() bool {
		before := calls.Load()
		b.another().NewInlineFollower(slog.New(slog.DiscardHandler)).Wrote("default", 1, store.Mark{})
		return calls.Load() > before
	}
	if first, second := newInstanceTries(), newInstanceTries(); !first || second {
		t.Errorf("the first instance tried: %v; the second: %v", first, second)
	}
	if left := b.redis.Client.TTL(ctx, "tally:{default}:archive:turn").Val(); left <= 0 || left > overdue {
		t.Errorf("the next turn comes in %v", left)
	}
}

func TestTheDatabaseTakesTheLockFromAFrozenInstance(t *testing.T) {
	onEach(t, func(b *blog) {
		frozen, err := open(ctx, b.URL)
		b.must(err)
		defer frozen.Close()
		if frozen.dialect.limitSilence == "" {
			b.t.Skip("a file has no server")
		}
		frozen.longestSilence = time.Second
		b.view("/a/", 2)
		err = frozen.transact(ctx, func(t transaction) error {
			b.must(t.put(ctx, siteLock, []any{"default"}))
			b.tick() // by another connection, which waits for the lock
			return nil
		})
		if err == nil {
			b.t.Error("the frozen transaction was committed")
		}
		b.archived(pages, "/a/ 2")
	})
}
