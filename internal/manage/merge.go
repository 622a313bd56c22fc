package manage

import (
	"context"
	"maps"
	"slices"

	"github.com/tally/tally/internal/page"
	"github.com/tally/tally/internal/refusal"
	"github.com/tally/tally/store"
	"github.com/tally/tally/store/record"
)

// Merged is what a merge does.
type Merged struct {
	From, To string        // the two names or patterns, as they are stored
	Into     string        // where To leads, which an earlier merge may have moved
	Ends     []store.Entry // From and Into with their counts, unless they are patterns
	Moves    []PageMove    // the pages that have counts to move
	Dropped  []string      // the old names of earlier merges that this one reverses
	Hidden   []string      // the new names, or patterns among them, that are hidden
	Shown    int           // hidden pages whose new name is not

	allPages []string // the names of all the site's pages, but only if From is a pattern: merging one page does not need them
}

// PageMove is a page with its counts, and where they go.
type PageMove struct {
	store.Entry
	To    string
	Joins record.Record // what is there already
}

// Merge moves a page, or a pattern such as /old/*, into another, now and from now on. It is safe to repeat.
func (m Manager) Merge(ctx context.Context, from, to string) (Merged, error) {
	merged, err := m.PlanMerge(ctx, from, to)
	if err != nil {
		return merged, err
	}
	// The override is stored first, so that no view lands on the old name once it has been emptied.
	err = m.numbers().ChangeOverrides(ctx, func(o *page.Overrides) (*page.Overrides, error) {
		return o.WithRename(merged.From, merged.To, merged.allPages)
	})
	if err != nil {
		return merged, cutShort(err)
	}
	if page.IsPattern(merged.From) {
		err = m.numbers().MoveMerged(ctx)
	} else {
		err = m.numbers().MoveMergedPage(ctx, merged.From)
	}
	return merged, cutShort(err)
}

// PlanMerge returns what Merge would do, and changes nothing.
func (m Manager) PlanMerge(ctx context.Context, from, to string) (merged Merged, err error) {
	if merged.From, merged.To, err = m.endsOfMerge(ctx, from, to); err != nil {
		return merged, err
	}
	current, err := m.numbers().Overrides(ctx)
	if err == nil && page.IsPattern(merged.From) {
		merged.allPages, err = m.numbers().Paths(ctx, nil)
	}
	if err != nil {
		return merged, err
	}
	next, err := current.WithRename(merged.From, merged.To, merged.allPages)
	if err != nil {
		return merged, err
	}
	candidates := slices.Clone(merged.allPages)
	if !page.IsPattern(merged.From) {
		candidates = append(next.FormerNames(merged.From), merged.From)
	}
	merged.Moves, err = m.moves(ctx, next, candidates)
	merged.compare(current, next)
	if err == nil && !page.IsPattern(merged.From) {
		merged.Ends, err = m.numbers().Entries(ctx, []string{merged.From, merged.Into})
	}
	return merged, err
}

// endsOfMerge names both as they are stored, unless the owner wants to change a page's spelling.
func (m Manager) endsOfMerge(ctx context.Context, from, to string) (_, _ string, err error) {
	ends := []string{from, to}
	for i := range ends {
		if ends[i], err = m.name(ctx, ends[i]); err != nil {
			return "", "", err
		}
	}
	if page.IsPattern(ends[0]+ends[1]) || page.Family(ends[0]) == page.Family(ends[1]) {
		return ends[0], ends[1], nil
	}
	pages, err := m.numbers().Spelled(ctx, ends)
	switch {
	case err != nil || pages[0].Path == pages[1].Path:
		return ends[0], ends[1], err
	case pages[1].Record == "" && m.isBareSlug(to) && !m.isBareSlug(from):
		// It may be a title that has not been read yet, and a merge cannot be undone.
		return "", "", refusal.Mistake("no page has the slug %.200q: give the new page's path or address, such as /posts/hello/", to)
	}
	return pages[0].Path, pages[1].Path, nil
}

// moves returns those of the candidates that have counts, and that the overrides send elsewhere.
func (m Manager) moves(ctx context.Context, next *page.Overrides, candidates []string) ([]PageMove, error) {
	pages, err := m.stored(ctx, slices.DeleteFunc(candidates, func(path string) bool { return next.Resolve(path) == path }))
	if err != nil {
		return nil, err
	}
	targets := make([]string, len(pages))
	for i, page := range pages {
		targets[i] = next.Resolve(page.Path)
	}
	records, err := m.numbers().Records(ctx, targets)
	moves := make([]PageMove, len(records))
	for i, record := range records {
		moves[i] = PageMove{pages[i], targets[i], record}
	}
	return moves, err
}

// compare fills in Into, Dropped, Hidden and Shown from the overrides before and after the merge.
func (m *Merged) compare(current, next *page.Overrides) {
	m.Into = next.Resolve(m.To)
	for _, from := range slices.Sorted(maps.Keys(current.Moved)) {
		if _, kept := next.Moved[from]; !kept {
			m.Dropped = append(m.Dropped, from)
		}
	}
	hidden := map[string]bool{}
	noteIfHidden := func(name string) bool {
		by, isHidden := next.Hides(name)
		if page.IsPattern(by) {
			hidden[by] = true
		} else if isHidden {
			hidden[name] = true
		}
		return isHidden
	}
	noteIfHidden(m.Into)
	for _, move := range m.Moves {
		if _, wasHidden := current.Hides(move.Path); !noteIfHidden(move.To) && wasHidden {
			m.Shown++
		}
	}
	for _, pattern := range next.Hidden {
		if !slices.Contains(current.Hidden, pattern) {
			hidden[pattern] = true
		}
	}
	m.Hidden = slices.Sorted(maps.Keys(hidden))
}
