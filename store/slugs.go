package store

import (
	"context"
	"maps"
	"slices"
	"sync/atomic"

	"golang.org/x/sync/singleflight"

	"github.com/tally/tally/internal/rules"
)

// fieldSlugs is set in the counts hash once the pages that bare slugs named have moved under TALLY_SLUG_PATH.
const fieldSlugs = "slugs"

// slugMove is this instance's part in that move.
type slugMove struct {
	running singleflight.Group
	// unrecorded is the stamp under which the move was done, if Redis then refused the note of it, as a full one does.
	unrecorded atomic.Value
}

// MoveSlugPages merges each page that a bare slug has named into the name that rename gives it, once for the site.
// After that it sends no command of its own.
//
// A caller waits for the move as long as for any answer, and then gets ErrUnavailable, which is better than a count of 0.
// The move is safe to repeat, so if this instance is stopped, the next call on any other does the rest.
func (s *Site) MoveSlugPages(ctx context.Context, rename func(path string) (string, bool)) error {
	if known := s.setup.Load(); known != nil && known.slugsMoved {
		return nil
	}
	ctx, cancel := bounded(ctx)
	defer cancel()
	return s.withSetup(ctx, func(setup *setup) error {
		if setup.slugsMoved || setup.secret == "" || s.slugMove.unrecorded.Load() == setup.stamp {
			return nil
		}
		select {
		case result := <-s.slugMove.running.DoChan("", func() (any, error) {
			return nil, s.moveSlugPages(ForOwner(context.WithoutCancel(ctx)), rename)
		}):
			return result.Err
		case <-ctx.Done():
			return unavailable(ctx.Err())
		}
	})
}

func (s *Site) moveSlugPages(ctx context.Context, rename func(string) (string, bool)) error {
	if setup, err := s.loadSetup(ctx); err != nil || setup.slugsMoved {
		return err
	}
	moves, err := s.slugPages(ctx, rename)
	if err == nil && len(moves) > 0 {
		err = s.mergeSlugPages(ctx, moves)
	}
	if err != nil {
		return err
	}
	if s.changeSetup(ctx, fieldSlugs, func(*setup) (string, error) { return "moved", nil }) != nil {
		if known := s.setup.Load(); known != nil {
			s.slugMove.unrecorded.Store(known.stamp)
		}
	}
	return nil
}

// slugPages returns the pages that have to move, each with its new name.
func (s *Site) slugPages(ctx context.Context, rename func(string) (string, bool)) (map[string]string, error) {
	moves := map[string]string{}
	_, err := s.ScanPages(ctx, func(pages []Entry) error {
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

func (s *Site) mergeSlugPages(ctx context.Context, moves map[string]string) error {
	var next *rules.Rules
	err := s.ChangeRules(ctx, func(r *rules.Rules) (*rules.Rules, error) {
		next = r.WithPagesRenamed(moves)
		return next, nil
	})
	if err != nil {
		return err
	}
	paths := slices.DeleteFunc(slices.Sorted(maps.Keys(moves)), func(path string) bool { return next.Resolve(path) == path })
	return s.move(ctx, paths, nil, func(paths []string) destination {
		return destination{targets: mapped(paths, next.Resolve), isAddress: true}
	})
}

// recheckSlugs has the move done again if restored pages may need it.
func (s *Site) recheckSlugs(ctx context.Context, restored []Addition) error {
	known := s.setup.Load()
	if known == nil || !known.slugsMoved || !slices.ContainsFunc(restored, func(a Addition) bool { return a.Record.NamedBySlug() }) {
		return nil
	}
	return s.changeSetup(ctx, fieldSlugs, func(*setup) (string, error) { return "", nil })
}
