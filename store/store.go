// Package store keeps Tally's numbers in Redis.
package store

import (
	"context"
	"crypto/rand"
	"errors"
	"log/slog"
	"sync"
	"sync/atomic"
	"time"

	"github.com/redis/go-redis/v9"
	"golang.org/x/sync/semaphore"
)

var (
	// ErrUnavailable wraps every failure of Redis. A write that gets it was stored once or not at all.
	ErrUnavailable = errors.New("the store is unavailable")
	// ErrTooManyPages refuses a new page on a site that is full.
	ErrTooManyPages = errors.New("the site holds too many pages")
	// ErrDamaged refuses a write to a page whose record is not as Tally wrote it.
	ErrDamaged = errors.New("the page's record is damaged")
)

// Metric is what is counted and ranked.
type Metric string

// The metrics.
const (
	Views     Metric = "views"
	Reactions Metric = "reactions"
)

// Options are the settings that shape what is stored.
type Options struct {
	Prefix       string
	MaxPages     int
	RepeatWindow time.Duration
	Timezone     *time.Location
	Now          func() time.Time
	Log          *slog.Logger
	OnWrite      func(site string, writes int)  // after readers' writes; may be nil
	OnEdit       func(site string)              // after the owner's; may be nil
	OnAlarm      func(site string, alarm Alarm) // may be nil
	OnSend       func(command string)           // may be nil
}

// Store is one instance's handle on Redis. It sends nothing until it is used.
type Store struct {
	options Options
	link    *link
	recent  *recent
	salt    atomic.Pointer[salt]

	longSearches *semaphore.Weighted
	adding       sync.Mutex // a sum of past days

	// The scripts tell a batch that is sent again by these two.
	instance string
	batches  atomic.Int64

	mu    sync.Mutex
	sites map[string]*Site
}

// New returns a store on the server that connect reaches.
func New(connect *Connector, options Options) *Store {
	return &Store{
		options:      options,
		link:         newLink(connect, options),
		recent:       newRecent(),
		instance:     rand.Text()[:12],
		longSearches: semaphore.NewWeighted(1),
		sites:        map[string]*Site{},
	}
}

// Site returns the numbers of the site with this name.
func (s *Store) Site(name string) *Site {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.sites[name] == nil {
		s.sites[name] = newSite(s, name)
	}
	return s.sites[name]
}

// Ping reports whether Redis answers. Upstash does not bill a PING, and answers
// it even when the quota is spent, so during an outage it tries a real read.
func (s *Store) Ping(ctx context.Context) error {
	failing := s.link.health.failure(reading) != nil
	return s.link.do(ctx, func(ctx context.Context, c redis.Cmdable) error {
		if failing {
			return c.Exists(ctx, saltKey(s.options.Prefix, dayOf(s.now()))).Err()
		}
		return c.Ping(ctx).Err()
	})
}

// Once lends the connection to the shared rate limit, whose calls are not safe to send twice.
func (s *Store) Once(ctx context.Context, call func(context.Context, redis.Cmdable) error) error {
	return s.link.once(ctx, call)
}

// Close ends the connections.
func (s *Store) Close() error { return s.link.close() }

// Now is the time in the owner's zone, which decides when a day ends.
func (s *Store) Now() time.Time { return s.now() }

func (s *Store) now() time.Time { return s.options.Now().In(s.options.Timezone) }
