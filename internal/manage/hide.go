package manage

import (
	"context"
	"slices"

	"github.com/tally/tally/internal/page"
	"github.com/tally/tally/internal/refusal"
)

// Hiding is what Hide or Unhide did.
type Hiding struct {
	Pattern    string // as it is stored
	MergedInto string // its present name, if it has another
	Matched    int    // pages with counts
	Hidden     int    // those of them that are hidden now, by this pattern or another
}

// Hide keeps a page or a pattern out of public rankings. A page may go by a former name.
func (m Manager) Hide(ctx context.Context, spelling string) (Hiding, error) {
	pattern, current, err := m.beginHiding(ctx, spelling)
	if err != nil {
		return Hiding{}, err
	}
	covered := pattern
	if !page.IsPattern(pattern) {
		covered = current.Resolve(pattern)
	}
	return m.changeHiding(ctx, pattern, covered, func(o *page.Overrides) *page.Overrides { return o.WithHidden(pattern) })
}

// Unhide undoes Hide, by the present name or a former one.
func (m Manager) Unhide(ctx context.Context, spelling string) (Hiding, error) {
	pattern, current, err := m.beginHiding(ctx, spelling)
	if err == nil {
		err = m.refuseIfArchiveStopped(ctx)
	}
	if err != nil {
		return Hiding{}, err
	}
	covered := current.Resolve(pattern)
	if len(current.WithoutHidden(pattern).Hidden) == len(current.Hidden) {
		if by, hidden := current.Hides(covered); hidden {
			return Hiding{}, refusal.Mistake("%s is hidden by the pattern %s: undo that instead", pattern, by)
		}
		return Hiding{}, refusal.Mistake("%s is not hidden", pattern)
	}
	if page.IsPattern(pattern) && !slices.Contains(current.Hidden, covered) {
		covered = pattern // its pages were merged into a folder that was never hidden
	}
	return m.changeHiding(ctx, pattern, covered, func(o *page.Overrides) *page.Overrides { return o.WithoutHidden(pattern) })
}

func (m Manager) beginHiding(ctx context.Context, spelling string) (pattern string, current *page.Overrides, err error) {
	if pattern, err = m.spelled(ctx, spelling); err == nil {
		current, err = m.numbers().Overrides(ctx)
	}
	return pattern, current, err
}

// changeHiding applies change to the site's overrides, and reports on the pages that match covered,
// which is the pattern under its present name.
func (m Manager) changeHiding(ctx context.Context, pattern, covered string, change func(*page.Overrides) *page.Overrides) (Hiding, error) {
	pages, err := m.matching(ctx, covered)
	if err != nil {
		return Hiding{}, err
	}
	var next *page.Overrides
	err = m.numbers().ChangeOverrides(ctx, func(o *page.Overrides) (*page.Overrides, error) {
		next = change(o)
		return next, nil
	})
	if err != nil {
		return Hiding{}, err
	}
	hiding := Hiding{Pattern: pattern, Matched: len(pages)}
	if now := next.Resolve(pattern); now != pattern {
		hiding.MergedInto = now
	}
	for _, page := range pages {
		if _, hidden := next.Hides(page.Path); hidden {
			hiding.Hidden++
		}
	}
	return hiding, nil
}
