package store

import (
	"context"
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"encoding/base64"
	"errors"
	"hash"
	"net/netip"
	"sync"
	"time"

	"github.com/redis/go-redis/v9"
)

// hasher turns what could identify a reader into 96 bits that cannot. It is for one goroutine.
type hasher struct {
	mac    hash.Hash
	buffer []byte
}

// keyring lends out hashers for one key, since making one costs more than using it.
type keyring struct{ pool sync.Pool }

func newKeyring(key string) *keyring {
	return &keyring{sync.Pool{New: func() any { return &hasher{mac: hmac.New(sha256.New, []byte(key))} }}}
}

func (k *keyring) sum(parts ...string) string {
	h := k.pool.Get().(*hasher)
	defer k.pool.Put(h)
	return h.sum(parts)
}

func (h *hasher) sum(parts []string) string {
	h.buffer = h.buffer[:0]
	for _, part := range parts {
		h.buffer = append(append(h.buffer, part...), 0)
	}
	h.mac.Reset()
	h.mac.Write(h.buffer)
	h.buffer = h.mac.Sum(h.buffer[:0])
	var text [16]byte
	base64.RawURLEncoding.Encode(text[:], h.buffer[:12])
	return string(text[:])
}

// salt is the key for addresses during one UTC day. Once Redis has dropped it,
// nobody can test an address against that day's hashes.
type salt struct {
	day Day
	key *keyring
}

func (s *Store) todaysSalt(ctx context.Context) (*keyring, error) {
	now := s.options.Now().UTC()
	day := dayOf(now)
	if known := s.salt.Load(); known != nil && known.day == day {
		return known.key, nil
	}
	// The extra minute is for instances whose clocks lag.
	name, life := saltKey(s.options.Prefix, day), now.Truncate(24*time.Hour).Add(24*time.Hour+time.Minute).Sub(now)
	var stored *redis.StringCmd
	err := s.redis.Write(ctx, func(ctx context.Context, c redis.Cmdable) error {
		if stored = c.Get(ctx, name); !errors.Is(stored.Err(), redis.Nil) {
			return stored.Err()
		}
		_, err := c.Pipelined(ctx, func(p redis.Pipeliner) error {
			p.SetNX(ctx, name, rand.Text(), life.Round(time.Second))
			stored = p.Get(ctx, name)
			return nil
		})
		return err
	})
	if err != nil {
		return nil, err
	}
	key := newKeyring(stored.Val())
	s.salt.Store(&salt{day, key})
	return key, nil
}

// HashAddress returns a name for an address that all instances agree on until midnight UTC.
func (s *Store) HashAddress(ctx context.Context, addr netip.Addr) (string, error) {
	key, err := s.todaysSalt(ctx)
	if err != nil {
		return "", err
	}
	return key.sum(addr.String()), nil
}

// DaySigner returns a keyed hash that all instances agree on until midnight UTC.
func (s *Store) DaySigner(ctx context.Context) (func(parts ...string) string, error) {
	key, err := s.todaysSalt(ctx)
	if err != nil {
		return nil, err
	}
	return key.sum, nil
}
