package store

import (
	"context"
	"maps"
	"slices"
	"sync/atomic"

	"golang.org/x/sync/singleflight"

	"github.com/tally/tally/internal/page"
	"github.com/tally/tally/store/conn"
)

// slugMove is this instance's part in that move.
type slugMove struct {
	running singleflight.Group
	// unrecorded is the version of the state under which the move was done, if Redis then refused the note of it, as a full one does.
	unrecorded atomic.Value
}

// MoveSlugPages merges each page that a bare slug has named into the name that rename gives it, once for the site.
// After that it sends no command of its own.
//
// A caller waits for the move as long as for any answer, and then gets conn.ErrUnavailable, which is better than a count of 0.
// The move is safe to repeat, so if this instance is stopped, the next call on any other does the rest.
func (n *Numbers) MoveSlugPages(ctx context.Context, rename func(path string) (string, bool)) error {
	if known := n.state.Load(); known != nil && known.slugsMoved {
		return nil
	}
	ctx, cancel := conn.Bounded(ctx)
	defer cancel()
	return n.withState(ctx, func(state *siteState) error {
		if state.slugsMoved || state.secret == "" || n.slugMove.unrecorded.Load() == state.version {
			return nil
		}
		select {
		case result := <-n.slugMove.running.DoChan("", func() (any, error) {
			return nil, n.moveSlugPages(conn.ForOwner(context.WithoutCancel(ctx)), rename)
		}):
			return result.Err
		case <-ctx.Done():
			return conn.Unavailable(ctx.Err())
		}
	})
}

func (n *Numbers) moveSlugPages(ctx context.Context, rename func(string) (string, bool)) error {
	if state, err := n.loadState(ctx); err != nil || state.slugsMoved {
		return err
	}
	moves, err := n.slugPages(ctx, rename)
	if err == nil && len(moves) > 0 {
		err = n.mergeSlugPages(ctx, moves)
	}
	if err != nil {
		return err
	}
	noteMove := func(e *edit) error {
		e.setState(fieldSlugs, "moved")
		return nil
	}
	if n.edit(ctx, nil, noteMove) != nil {
		if known, err := n.currentState(ctx); err == nil {
			n.slugMove.unrecorded.Store(known.version)
		}
	}
	return nil
}

// slugPages returns the pages that have to move, each with its new name.
func (n *Numbers) slugPages(ctx context.Context, rename func(string) (string, bool)) (map[string]string, error) {
	moves := map[string]string{}
	_, err := n.ScanPages(ctx, func(pages []Entry) error {
		for _, page := range pages {
			if !page.Record.NamedBySlug() {
				continue
			}
			if name, moved := rename(page.Path); moved {
				moves[page.Path] = name
			}
		}
		return nil
	})
	return moves, err
}

func (n *Numbers) mergeSlugPages(ctx context.Context, moves map[string]string) error {
	err := n.ChangeOverrides(ctx, func(o *page.Overrides) (*page.Overrides, error) { return o.WithPagesRenamed(moves), nil })
	if err != nil {
		return err
	}
	return n.movePages(ctx, slices.Sorted(maps.Keys(moves)), true)
}
