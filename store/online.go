package store

import (
	"context"
	"errors"
	"strconv"
	"strings"
	"time"

	"github.com/redis/go-redis/v9"

	"github.com/tally/tally/store/conn"
)

const (
	// maxSharedTabs keeps the list well within the 10 MB that Upstash allows a request.
	maxSharedTabs = 200_000
	// maxTabWrites ends a race with other instances, whose next exchange mends what it lost.
	maxTabWrites = 3
	// onlineUsedFor is how long after its last heartbeat a site is taken to measure who is online.
	onlineUsedFor = 7 * 24 * time.Hour
)

// Tabs holds the Unix time of each hashed tab's last heartbeat.
type Tabs map[string]int64

// HashTab returns the name under which all instances know a tab. Only the first call needs Redis.
func (n *Numbers) HashTab(ctx context.Context, tab string) (hash string, err error) {
	state, err := n.writableState(ctx)
	if err != nil {
		return "", err
	}
	return state.ids.sum("tab", tab), nil
}

// ExchangeTabs adds the tabs of other instances to tabs, and publishes them all. A tab stays open for life after its beat.
//
// All instances share one key. The command that writes it also returns what it held, so an
// instance that is alone needs no other. If that was news, it is merged and written back.
// With expectOthers the key is read first, so that their tabs are never missing from it.
func (n *Numbers) ExchangeTabs(ctx context.Context, tabs Tabs, life time.Duration, expectOthers bool) error {
	key, oldest := n.keys.online(), n.store.Now().Add(-life).Unix()
	return n.redis.Write(ctx, func(ctx context.Context, c redis.Cmdable) error {
		if today := n.store.Today(); len(tabs) > 0 && n.onlineNotedOn.Load() != today {
			if err := c.Set(ctx, n.keys.onlineUsed(), string(today), onlineUsedFor).Err(); err != nil {
				return err
			}
			n.onlineNotedOn.Store(today)
		}
		if expectOthers || len(tabs) == 0 {
			held, err := c.Get(ctx, key).Result()
			if err != nil && !errors.Is(err, redis.Nil) {
				return err
			}
			if tabs.merge(held, oldest); len(tabs) == 0 {
				return nil
			}
		}
		for range maxTabWrites {
			held, err := c.SetArgs(ctx, key, tabs.encode(), redis.SetArgs{Get: true, TTL: life}).Result()
			if err != nil && !errors.Is(err, redis.Nil) {
				return err
			}
			if !tabs.merge(held, oldest) {
				break
			}
		}
		return nil
	})
}

// MeasuresOnline reports whether any tab has sent a heartbeat in the last week. If none has, the site's pages probably send none.
func (n *Numbers) MeasuresOnline(ctx context.Context) (bool, error) {
	found, err := conn.Get(ctx, n.redis, func(ctx context.Context, r redis.Cmdable) conn.Reply[int64] {
		return r.Exists(ctx, n.keys.onlineUsed())
	})
	return found > 0, err
}

func (t Tabs) encode() []byte {
	text := []byte("all") // earlier versions take the first word for the name of an instance
	for tab, beat := range t {
		text = strconv.AppendInt(append(append(append(text, ' '), tab...), '='), beat, 10)
	}
	return text
}

// merge takes the beats in text that are later than its own, back to oldest, and reports whether there were any.
func (t Tabs) merge(text string, oldest int64) (changed bool) {
	for entry := range strings.FieldsSeq(text) {
		tab, digits, _ := strings.Cut(entry, "=")
		last, known := t[tab]
		if beat := number(digits); beat >= oldest && beat > last && (known || len(t) < maxSharedTabs) {
			t[tab], changed = beat, true
		}
	}
	return changed
}
