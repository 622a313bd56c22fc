package store

import (
	"context"
	"errors"
	"slices"
	"strings"
	"sync"

	"github.com/tally/tally/internal/page"
	"github.com/tally/tally/ratelimit/table"
	"github.com/tally/tally/store/record"
)

// A page keeps the spelling that it is stored under, and only Redis knows which that is. A read asks for
// them all. A write guesses, and the script makes no new page while a twin has counts. Then it looks, and tries again.

// CommandsPerLookup is what a wrong guess costs.
const CommandsPerLookup = 3

// errWrongSpelling refuses a write whose guess was wrong.
var errWrongSpelling = errors.New("the page may be stored under another spelling")

func (n *Numbers) spellings(state *siteState, path string) page.Spellings {
	if n.store.options.TwinsApart {
		path = state.overrides.Resolve(path)
		return page.Spellings{Names: []string{path}, IfNew: path}
	}
	return state.overrides.Spellings(path)
}

// Family returns a name that all of a page's spellings and former names share. Only its first call needs Redis.
func (n *Numbers) Family(ctx context.Context, path string) (string, error) {
	state, err := n.currentState(ctx)
	if err != nil {
		return "", err
	}
	if path = state.overrides.Resolve(path); n.store.options.TwinsApart {
		return path, nil
	}
	return page.Family(path), nil
}

// JoinsTwins reports whether spellings such as /a/ and /a.html are one page.
func (n *Numbers) JoinsTwins() bool { return !n.store.options.TwinsApart }

// Spelled returns each page with its record, under its twin's name if that is where it counts. A name that was merged away stays as it is.
func (n *Numbers) Spelled(ctx context.Context, paths []string) (pages []Entry, err error) {
	err = n.withState(ctx, func(state *siteState) error {
		names, stored, err := n.readSpellings(ctx, state, paths)
		pages = make([]Entry, len(names))
		for i, name := range names {
			if pages[i] = (Entry{name, record.Record(stored[name])}); name == state.overrides.Resolve(paths[i]) {
				pages[i].Path = paths[i]
			}
		}
		return err
	})
	return pages, err
}

// readSpellings returns the pages' stored names, and the fields that it has read, with any others that are asked for.
func (n *Numbers) readSpellings(ctx context.Context, state *siteState, paths []string, others ...string) ([]string, map[string]string, error) {
	spellings := mapped(paths, func(path string) page.Spellings { return n.spellings(state, path) })
	for _, s := range spellings {
		others = append(others, s.Names...)
	}
	stored, err := n.fieldsUnder(ctx, state, others...)
	isStored := func(name string) bool { return stored[name] != "" }
	return mapped(spellings, func(s page.Spellings) string { return s.Pick(isStored) }), stored, err
}

// guess is the name that a write tries.
type guess struct {
	name string
	// If the page turns out to be new, it may be made only if mayBeNew, and none of its twins has counts.
	mayBeNew bool
	twins    []string
}

func (n *Numbers) guess(state *siteState, target Target) guess {
	if target.lookedUp != "" {
		return guess{name: state.overrides.Resolve(target.lookedUp), mayBeNew: true, twins: n.spellings(state, target.Path).Names}
	}
	position := state.known.position(target.Path)
	if position == 1 { // the usual case needs no list
		return guess{name: state.overrides.Resolve(target.Path)}
	}
	s := n.spellings(state, target.Path)
	if position > 1 {
		return guess{name: s.Names[position-1]}
	}
	return guess{name: s.Names[0], mayBeNew: s.IfNew == s.Names[0], twins: s.Names[1:]}
}

// twinArguments returns the twins that lua/write.lua must read, and each write's with tabs between. Most batches have none.
func (w *batchCall) twinArguments() (twins, twinsOf []string) {
	for _, item := range w.items {
		twins = append(twins, item.twins...)
	}
	if twins == nil {
		return nil, nil
	}
	return twins, mapped(w.items, func(item batchItem) string { return strings.Join(item.twins, "\t") })
}

// learn notes the name under which a write has found its page.
func (n *Numbers) learn(state *siteState, path, name string) {
	state.known.note(path, uint8(slices.Index(n.spellings(state, path).Names, name)+1))
}

// knownSpellings remembers for the pages that were lately written which of their Spellings.Names has the counts, from 1.
// It spares a busy page's writes the look at its twins.
type knownSpellings struct {
	mu        sync.Mutex
	positions *table.Table[string, uint8]
}

func newKnownSpellings() *knownSpellings {
	return &knownSpellings{positions: table.New[string](1<<14, func(position *uint8) int64 { return int64(*position) })}
}

func (k *knownSpellings) position(path string) uint8 {
	k.mu.Lock()
	defer k.mu.Unlock()
	return k.positions.Get(path)
}

func (k *knownSpellings) note(path string, position uint8) {
	k.mu.Lock()
	defer k.mu.Unlock()
	*k.positions.At(path) = position
}

// writable is a View or a Reaction.
type writable[Item any] interface {
	path() string
	lookedUpAs(name string) Item
}

func (t Target) path() string { return t.Path }

func (v View) lookedUpAs(name string) View {
	v.lookedUp = name
	return v
}

func (r Reaction) lookedUpAs(name string) Reaction {
	r.lookedUp = name
	return r
}
