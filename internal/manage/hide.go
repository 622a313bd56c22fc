package manage

import (
	"context"
	"slices"

	"github.com/tally/tally/internal/page"
	"github.com/tally/tally/internal/refusal"
	"github.com/tally/tally/store"
)

// Hiding is what Hide does.
type Hiding struct {
	Pattern    string        // as it is stored
	MergedInto string        // its present name, if it has another
	Pages      []store.Entry // those with counts that it matches
	Hidden     int           // how many of them are hidden afterwards, by this pattern or another
}

// Hide keeps a page or a pattern out of public rankings, or with undo lets it back in. A page may go by a former name.
func (m Manager) Hide(ctx context.Context, spelling string, undo bool) (Hiding, error) {
	hiding, err := m.PlanHide(ctx, spelling, undo)
	if err != nil {
		return hiding, err
	}
	return hiding, cutShort(m.numbers().ChangeOverrides(ctx, func(o *page.Overrides) (*page.Overrides, error) {
		return withHiding(o, hiding.Pattern, undo), nil
	}))
}

func withHiding(o *page.Overrides, pattern string, undo bool) *page.Overrides {
	if undo {
		return o.WithoutHidden(pattern)
	}
	return o.WithHidden(pattern)
}

// PlanHide returns what Hide would do, and changes nothing.
func (m Manager) PlanHide(ctx context.Context, spelling string, undo bool) (hiding Hiding, err error) {
	if undo { // first, since a Redis that has lost data may not know what was hidden
		if err := m.refuseIfArchiveStopped(ctx); err != nil {
			return hiding, err
		}
	}
	if hiding.Pattern, err = m.spelled(ctx, spelling); err != nil {
		return hiding, err
	}
	current, err := m.numbers().Overrides(ctx)
	if err != nil {
		return hiding, err
	}
	next, covered := withHiding(current, hiding.Pattern, undo), current.Resolve(hiding.Pattern)
	if undo && len(next.Hidden) == len(current.Hidden) {
		if by, hidden := current.Hides(covered); hidden {
			return hiding, refusal.Mistake("%s is hidden by the pattern %s: undo that instead", hiding.Pattern, by)
		}
		return hiding, refusal.Mistake("%s is not hidden", hiding.Pattern)
	}
	if covered != hiding.Pattern {
		hiding.MergedInto = covered
	}
	// A pattern does not follow its pages into another folder, unless the merge hid that folder too.
	if page.IsPattern(hiding.Pattern) && (!undo || !slices.Contains(current.Hidden, covered)) {
		covered = hiding.Pattern
	}
	hiding.Pages, err = m.matching(ctx, covered)
	for _, page := range hiding.Pages {
		if _, hidden := next.Hides(page.Path); hidden {
			hiding.Hidden++
		}
	}
	return hiding, err
}
