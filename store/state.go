package store

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"slices"
	"strconv"

	"github.com/redis/go-redis/v9"

	"github.com/tally/tally/internal/page"
	"github.com/tally/tally/store/conn"
)

// errStale means that Redis changed nothing, because the site is no longer as this instance knew it.
var errStale = conn.ErrStale

// staleTries is how often a reader's call is made before it gives up on a site that keeps changing.
const staleTries = 4

// siteState is what an instance must know of a site before it uses it. Whatever changes
// it also changes its version, which writes, edits and readers' reads check at no extra cost.
type siteState struct {
	version    string
	secret     string   // empty until the site's first write
	ids        *keyring // of the secret
	overrides  *page.Overrides
	slugsMoved bool
	known      *knownSpellings
}

// versionFields make up the state's version.
var versionFields = []string{fieldLayout, fieldEpoch}

func versionOf(stored map[string]string) string {
	return stored[fieldLayout] + "/" + stored[fieldEpoch]
}

// currentState returns the state that the instance has, or loads it.
func (n *Numbers) currentState(ctx context.Context) (*siteState, error) {
	if state := n.state.Load(); state != nil {
		return state, nil
	}
	return n.loadState(ctx)
}

// writableState is currentState for a write. It makes the site in Redis if need be.
func (n *Numbers) writableState(ctx context.Context) (*siteState, error) {
	state, err := n.currentState(ctx)
	if err != nil || state.secret != "" {
		return state, err
	}
	create := &edit{numbers: n, state: state, writer: "new" + randomWord()}
	create.setState(fieldLayout, strconv.Itoa(layout), fieldSecret, rand.Text())
	if err := create.apply(ctx); err != nil && !errors.Is(err, errStale) { // another instance may have been quicker
		return nil, err
	}
	if state, err = n.loadState(ctx); err == nil && state.secret == "" {
		return nil, errStale
	}
	return state, err
}

// WarmUp spares a new instance's first write a round trip, by loading the state and the day's salt in one.
func (n *Numbers) WarmUp(ctx context.Context) error {
	if n.state.Load() != nil {
		return nil
	}
	day := dayOf(n.store.options.Now().UTC())
	var fields, salts *redis.SliceCmd
	err := n.redis.Read(ctx, func(ctx context.Context, r redis.Cmdable) error {
		pipeline := r.Pipeline()
		fields, salts = pipeline.HMGet(ctx, n.keys.counts(), stateFields...), pipeline.MGet(ctx, saltKey(n.store.options.Prefix, day))
		_, err := pipeline.Exec(ctx)
		return err
	})
	if err != nil {
		return err
	}
	if key := conn.Texts(salts.Val())[0]; key != "" { // otherwise the write makes it
		n.store.salt.Store(&salt{day, newKeyring(key)})
	}
	_, err = n.adoptState(byName(stateFields, conn.Texts(fields.Val())))
	return err
}

var stateFields = []string{fieldLayout, fieldEpoch, fieldSecret, fieldOverrides, fieldSlugs, fieldEdits, fieldFolded}

func (n *Numbers) loadState(ctx context.Context) (*siteState, error) {
	stored, err := n.fieldsByName(ctx, stateFields...)
	if err != nil {
		return nil, err
	}
	return n.adoptState(stored)
}

// adoptState makes the stateFields that were read the instance's state.
func (n *Numbers) adoptState(stored map[string]string) (_ *siteState, err error) {
	if found := number(stored[fieldLayout]); found > layout {
		return nil, n.redis.Fail(fmt.Errorf("%s has layout %d and this Tally knows only %d: upgrade Tally", n.keys.counts(), found, layout))
	}
	secret := stored[fieldSecret]
	loaded := &siteState{version: versionOf(stored), secret: secret, ids: newKeyring(secret), slugsMoved: stored[fieldSlugs] != ""}
	if loaded.overrides, err = page.ParseOverrides(stored[fieldOverrides]); err != nil {
		return nil, n.redis.Fail(err)
	}
	n.rankingVersion.Store(new(rankingVersionOf(stored)))
	for {
		// Calls that load at once must end up with one state, because the caches are keyed by it.
		known := n.state.Load()
		if known != nil && known.version == loaded.version {
			return known, nil
		}
		loaded.known = newKnownSpellings()
		if n.state.CompareAndSwap(known, loaded) {
			return loaded, nil
		}
	}
}

// isStale reports whether a call should be made again. If so, the next one loads the state afresh.
func (n *Numbers) isStale(err error) bool {
	if !errors.Is(err, errStale) {
		return false
	}
	n.state.Store(nil)
	n.store.salt.Store(nil) // an emptied Redis has lost that too
	return true
}

// withState runs a read, and runs it again if the state turns out to be stale.
func (n *Numbers) withState(ctx context.Context, read func(*siteState) error) error {
	for range staleTries {
		state, err := n.currentState(ctx)
		if err == nil {
			err = read(state)
		}
		if !n.isStale(err) {
			return err
		}
	}
	return n.redis.Fail(errStale)
}

func (n *Numbers) fieldsByName(ctx context.Context, names ...string) (map[string]string, error) {
	values, err := n.fields(ctx, names...)
	return byName(names, values), err
}

func byName(names, values []string) map[string]string {
	stored := make(map[string]string, len(values))
	for i, value := range values {
		stored[names[i]] = value
	}
	return stored
}

// fieldsUnder is fieldsByName, with errStale if the state has changed.
func (n *Numbers) fieldsUnder(ctx context.Context, state *siteState, names ...string) (map[string]string, error) {
	stored, err := n.fieldsByName(ctx, slices.Concat(versionFields, names)...)
	if err == nil && versionOf(stored) != state.version {
		return nil, errStale
	}
	return stored, err
}

// Overrides returns the site's present merges and hidden pages.
func (n *Numbers) Overrides(ctx context.Context) (*page.Overrides, error) {
	state, err := n.loadState(ctx)
	if err != nil {
		return nil, err
	}
	return state.overrides, nil
}

// ChangeOverrides takes effect on every instance's next call to Redis. The change may be run more than once.
func (n *Numbers) ChangeOverrides(ctx context.Context, change func(*page.Overrides) (*page.Overrides, error)) error {
	return n.edit(ctx, nil, func(e *edit) error {
		next, err := change(e.state.overrides)
		if err == nil {
			e.setState(fieldOverrides, next.String())
		}
		return err
	})
}
