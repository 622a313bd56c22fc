package store

import (
	"cmp"
	"context"
	"math/rand/v2"
	"strconv"
	"strings"
	"time"

	"github.com/redis/go-redis/v9"

	"github.com/tally/tally/store/conn"
)

// onlineSlots is how many instances can share their tabs.
const onlineSlots = 32

// Tabs holds the Unix time of each hashed tab's last heartbeat.
type Tabs map[string]int64

// HashTab returns the name under which all instances know a tab. Only the first call needs Redis.
func (s *Numbers) HashTab(ctx context.Context, tab string) (hash string, err error) {
	state, err := s.writableState(ctx)
	if err != nil {
		return "", err
	}
	return state.ids.sum("tab", tab), nil
}

// ExchangeTabs publishes this instance's tabs for a while, and returns the other instances'.
//
// Each instance takes one of a fixed row of keys. That way it costs two
// commands, one to read them all and one to write, and leaves nothing to clean up.
func (s *Numbers) ExchangeTabs(ctx context.Context, own Tabs, life time.Duration) (others Tabs, err error) {
	keys := make([]string, onlineSlots)
	for i, slot := range rand.Perm(onlineSlots) { // so that instances which start together choose differently
		keys[i] = s.keys.online(slot)
	}
	err = s.redis.Write(ctx, func(ctx context.Context, c redis.Cmdable) error {
		slots, err := c.MGet(ctx, keys...).Result()
		if err != nil {
			return err
		}
		others = Tabs{}
		mine, free := "", keys[0]
		for i, slot := range conn.Texts(slots) {
			switch instance, tabs, _ := strings.Cut(slot, " "); instance {
			case s.store.instance:
				mine = keys[i]
			case "":
				free = keys[i]
			default:
				others.read(tabs)
			}
		}
		if len(own) == 0 {
			return nil
		}
		return c.Set(ctx, cmp.Or(mine, free), own.append([]byte(s.store.instance)), life).Err()
	})
	return others, err
}

func (t Tabs) append(text []byte) []byte {
	for tab, beat := range t {
		text = strconv.AppendInt(append(append(append(text, ' '), tab...), '='), beat, 10)
	}
	return text
}

func (t Tabs) read(text string) {
	for entry := range strings.FieldsSeq(text) {
		tab, time, _ := strings.Cut(entry, "=")
		t[tab] = max(t[tab], number(time))
	}
}
