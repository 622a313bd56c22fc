package manage

import (
	"cmp"
	"context"
	"slices"

	"github.com/tally/tally/internal/page"
	"github.com/tally/tally/store"
)

// Twins finds the pages whose counts are split among spellings such as /a/ and /a.html.
// Each of the moves that it returns leads to the spelling with the most views.
func (m Manager) Twins(ctx context.Context) (moves []PageMove, err error) {
	if m.Config.TwinsApart {
		return nil, nil
	}
	overrides, err := m.numbers().Overrides(ctx)
	if err != nil {
		return nil, err
	}
	pages, err := m.numbers().Pages(ctx, nil)
	slices.SortStableFunc(pages, func(a, b store.Entry) int { return cmp.Compare(b.Record.Views(), a.Record.Views()) })
	type family struct {
		name     string
		isHidden bool // an owner who has hidden one spelling wants neither both hidden nor both shown
	}
	first := map[family]store.Entry{}
	for _, p := range pages {
		_, isHidden := overrides.Hides(p.Path)
		f := family{page.Family(p.Path), isHidden}
		if into, isTwin := first[f]; isTwin {
			moves = append(moves, PageMove{p, into.Path, into.Record})
		} else {
			first[f] = p
		}
	}
	return moves, err
}

// MergeTwins makes the moves that Twins finds, and returns them. It is safe to repeat.
// Unless only is nil, it moves just the pages that are named there.
func (m Manager) MergeTwins(ctx context.Context, only []string) ([]PageMove, error) {
	moves, err := m.Twins(ctx)
	if only != nil {
		moves = slices.DeleteFunc(moves, func(move PageMove) bool { return !slices.Contains(only, move.Path) })
	}
	if err != nil || len(moves) == 0 {
		return nil, err
	}
	names := map[string]string{}
	for _, move := range moves {
		names[move.Path] = move.To
	}
	err = m.numbers().ChangeOverrides(ctx, func(o *page.Overrides) (*page.Overrides, error) { return o.WithPagesRenamed(names), nil })
	if err != nil {
		return nil, cutShort(err)
	}
	return moves, cutShort(m.numbers().MoveMerged(ctx))
}
