// Package store keeps Tally's numbers in Redis. docs/architecture.md explains its words, and follows a view, a ranking and a merge through it.
package store

import (
	"context"
	"crypto/rand"
	"errors"
	"log/slog"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/redis/go-redis/v9"

	"github.com/tally/tally/store/conn"
	"github.com/tally/tally/store/lua"
)

// Besides these, any call can fail with conn.ErrUnavailable.
var (
	// ErrTooManyPages refuses a new page on a site that is full.
	ErrTooManyPages = errors.New("the site holds too many pages")
	// These refuse a write by its Limits. It still gets the numbers.
	ErrPastBound = errors.New("the address has added enough to the page today")
	ErrProofUsed = errors.New("the proof has been used")
	ErrNoNewPage = errors.New("the page is new")
	// ErrDamaged refuses a write to a page whose record is not as Tally wrote it.
	ErrDamaged = errors.New("the record is damaged")
)

// Options are the settings that shape what is stored.
type Options struct {
	Prefix       string
	MaxPages     int
	RepeatWindow time.Duration
	TwinsApart   bool // /a/ and /a.html are two pages
	Timezone     *time.Location
	Now          func() time.Time
	Log          *slog.Logger

	// These may be nil.
	OnWrite func(site string, writes int, archived Mark) // after readers' writes, in one of their requests
	OnEdit  func(site string)                            // after the owner's
	OnAlarm func(site string, alarm Alarm)
	OnSend  func(command string)
}

// Store is one instance's handle on Redis. It sends nothing until it is used.
type Store struct {
	options Options
	redis   *conn.Client
	salt    atomic.Pointer[salt]

	recent       *recentRecords
	sums         *sumCache
	descriptions *descriptionCache

	// The scripts tell a batch that is sent again by these two.
	instance string
	batches  atomic.Int64

	mu    sync.Mutex
	sites map[string]*Numbers
}

// New returns a store on the server that connect reaches.
func New(connect *conn.Connector, options Options) *Store {
	return &Store{
		options: options, redis: conn.New(connect, options.Log, options.OnSend),
		recent: newRecentRecords(), sums: newSumCache(), descriptions: newDescriptionCache(),
		instance: randomWord(), sites: map[string]*Numbers{},
	}
}

func randomWord() string { return rand.Text()[:12] }

// Site returns the numbers of the site with this name.
func (s *Store) Site(name string) *Numbers {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.sites[name] == nil {
		s.sites[name] = newNumbers(s, name)
	}
	return s.sites[name]
}

// SiteNames lists every site that Redis has, whether this instance is set up for it or not.
// It looks through the keys, since a list of sites could be lost apart from them.
func (s *Store) SiteNames(ctx context.Context) (names []string, err error) {
	found, err := s.redis.Keys(ctx, siteKeys(s.options.Prefix, "*").counts())
	for _, key := range found {
		name, _, _ := strings.Cut(strings.TrimPrefix(key, s.options.Prefix+":{"), "}")
		if key == siteKeys(s.options.Prefix, name).counts() {
			names = append(names, name)
		}
	}
	return union(names), err
}

// Ping reports whether Redis answers.
func (s *Store) Ping(ctx context.Context) error {
	return s.redis.Ping(ctx, saltKey(s.options.Prefix, s.Today()))
}

// Servers describes the server, or each master of a cluster.
func (s *Store) Servers(ctx context.Context) []conn.Server { return s.redis.Servers(ctx) }

// Once lends the connection to the shared rate limit, whose script is not safe to send twice.
func (s *Store) Once(ctx context.Context, call func(context.Context, redis.Cmdable) error) error {
	const commandsInScript = 3
	s.redis.Meter.Spend(ctx, commandsInScript)
	return s.redis.WriteOnce(ctx, call)
}

// Close ends the connections.
func (s *Store) Close() error { return s.redis.Close() }

// Now is the time in the owner's zone, which decides when a day ends.
func (s *Store) Now() time.Time { return s.options.Now().In(s.options.Timezone) }

// run runs a script that is safe to run twice. It returns errStale if the script found the site changed.
func (s *Store) run(ctx context.Context, script *lua.Script, keys, args lua.Named) (result string, err error) {
	err = s.redis.Write(ctx, func(ctx context.Context, r redis.Cmdable) (err error) {
		var commands int64
		result, commands, err = script.Run(ctx, r, keys, args)
		s.redis.Meter.Spend(ctx, commands)
		return err
	})
	if err == nil && result == "" {
		return "", errStale
	}
	return result, err
}
