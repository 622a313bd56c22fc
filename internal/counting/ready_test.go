package counting

import (
	"errors"
	"log/slog"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/tally/tally/internal/config"
	"github.com/tally/tally/internal/testenv"
	"github.com/tally/tally/store"
	"github.com/tally/tally/store/conn"
)

func TestReadinessCostsOnePingASecond(t *testing.T) {
	redis := testenv.StartRedis(t)
	cfg, configErr := config.Parse(nil)
	connect, urlErr := conn.ToURL(redis.URL())
	if err := errors.Join(configErr, urlErr); err != nil {
		t.Fatal(err)
	}
	var pings atomic.Int64
	st := store.New(connect, store.Options{Now: time.Now, Timezone: time.UTC, Log: slog.New(slog.DiscardHandler), OnSend: func(command string) {
		if strings.EqualFold(command, "ping") {
			pings.Add(1)
		}
	}})
	defer st.Close()
	now := time.Now()
	service := New(cfg, st, func() time.Time { return now })

	for second := range int64(2) {
		var callers sync.WaitGroup
		for range 5000 {
			callers.Go(func() {
				if err := service.Ready(t.Context()); err != nil {
					t.Error(err)
				}
			})
		}
		callers.Wait()
		if pings.Load() != second+1 {
			t.Errorf("%d PINGs in %d s", pings.Load(), second+1)
		}
		now = now.Add(readyFor)
	}
	redis.Kill()
	if err := service.Ready(t.Context()); !errors.Is(err, conn.ErrUnavailable) {
		t.Errorf("without Redis: %v", err)
	}
}
