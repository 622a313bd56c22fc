package store

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"sync"
	"sync/atomic"

	"github.com/redis/go-redis/v9"
	"golang.org/x/sync/singleflight"

	"github.com/tally/tally/internal/batch"
	"github.com/tally/tally/internal/rules"
)

// errStale means that the site's setup in Redis is no longer the one in hand.
var errStale = errors.New("the site's setup keeps changing")

// Site is one site's numbers.
type Site struct {
	store     *Store
	name      string
	keys      keys
	setup     atomic.Pointer[setup]
	views     *batch.Queue[View, Written]
	reactions *batch.Queue[Reaction, Written]

	editing     sync.Mutex
	summing     singleflight.Group
	lastSums    sync.Map // the key of each ranking's latest sum of past days
	preparation preparation
	lookout     lookout
	slugMove    slugMove

	viewWrites, reactionWrites atomic.Int64
}

// setup is what an instance must know of a site before it uses it. Whatever
// changes it also changes the stamp, which every call checks at no extra cost.
type setup struct {
	stamp  string
	secret string   // empty until the site's first write
	ids    *keyring // of the secret
	rules  *rules.Rules

	slugsMoved bool
}

func newSite(store *Store, name string) *Site {
	s := &Site{store: store, name: name, keys: siteKeys(store.options.Prefix, name)}
	s.lookout.raisedOn = map[Alarm]Day{}
	s.views = batch.NewQueue(Timeout, s.sendViews)
	s.reactions = batch.NewQueue(Timeout, s.sendReactions)
	return s
}

// Writes grows whenever this instance changes the metric, so a cache can tell that it is behind.
func (s *Site) Writes(metric Metric) int64 { return s.writes(metric).Load() }

func (s *Site) writes(metric Metric) *atomic.Int64 {
	if metric == Views {
		return &s.viewWrites
	}
	return &s.reactionWrites
}

// withSetup runs work, and runs it again with a fresh setup if it returns errStale.
func (s *Site) withSetup(ctx context.Context, work func(*setup) error) (err error) {
	current := s.setup.Load()
	for range 4 {
		if current != nil {
			if err = work(current); !errors.Is(err, errStale) {
				return err
			}
			s.store.salt.Store(nil) // an emptied Redis has lost that too
		}
		if current, err = s.loadSetup(ctx); err != nil {
			return err
		}
	}
	return s.store.link.health.report(reading, errStale)
}

func (s *Site) loadSetup(ctx context.Context) (*setup, error) {
	values, err := s.fields(ctx, fieldLayout, fieldEpoch, fieldSecret, fieldRules, fieldSlugs)
	if err != nil {
		return nil, err
	}
	if found := number(values[0]); found > layout {
		return nil, s.store.link.health.report(reading, fmt.Errorf(
			"%s has layout %d and this Tally knows only %d: upgrade Tally", s.keys.counts(), found, layout))
	}
	loaded := &setup{stamp: stampOf(values), secret: values[2], ids: newKeyring(values[2]), slugsMoved: values[4] != ""}
	if loaded.rules, err = rules.Parse(values[3]); err != nil {
		return nil, s.store.link.health.report(reading, err)
	}
	for {
		// Calls that load at once must end up with one setup, and so see each other's recent records.
		known := s.setup.Load()
		if known != nil && known.stamp == loaded.stamp {
			return known, nil
		}
		if s.setup.CompareAndSwap(known, loaded) {
			return loaded, nil
		}
	}
}

// stampOf joins the layout and the epoch, which come first in values.
func stampOf(values []string) string { return values[0] + "/" + values[1] }

// withSecret is withSetup for a write. It first makes the site in Redis if need be.
func (s *Site) withSecret(ctx context.Context, work func(*setup) error) error {
	return s.withSetup(ctx, func(setup *setup) error {
		if setup.secret != "" {
			return work(setup)
		}
		err := s.store.link.write(ctx, func(ctx context.Context, c redis.Cmdable) error {
			return createScript.Eval(ctx, c, []string{s.keys.counts()}, layout, newEpoch(), rand.Text()).Err()
		})
		return cmp.Or(err, errStale)
	})
}

func newEpoch() string { return rand.Text()[:12] }

// fields reads from the counts hash. A missing field is "".
func (s *Site) fields(ctx context.Context, names ...string) ([]string, error) {
	return hashValues(ctx, s.store.link, s.keys.counts(), names, asText)
}

// fieldsUnder is fields, with errStale if the setup has changed.
func (s *Site) fieldsUnder(ctx context.Context, setup *setup, names ...string) ([]string, error) {
	values, err := s.fields(ctx, stamped(names)...)
	if err != nil {
		return nil, err
	}
	return setup.unstamp(values)
}

// stamped adds the stamp to a list of fields, and unstamp checks it in the reply.
func stamped(names []string) []string { return append([]string{fieldLayout, fieldEpoch}, names...) }

func (s *setup) unstamp(values []string) ([]string, error) {
	if stampOf(values) != s.stamp {
		return nil, errStale
	}
	return values[2:], nil
}

func texts(reply []any) []string {
	values := make([]string, len(reply))
	for i, value := range reply {
		values[i], _ = value.(string)
	}
	return values
}
