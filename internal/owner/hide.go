package owner

import (
	"context"
	"fmt"
	"slices"

	"github.com/tally/tally/internal/page"
)

// Hiding is what Hide or Unhide did.
type Hiding struct {
	Pattern    string // as it is stored
	MergedInto string // its present name, if it has another
	Matched    int    // pages with counts
	Hidden     int    // those of them that are hidden now, by any rule
}

// Hide keeps a page or a pattern out of public rankings. A page may go by a former name.
func (s Site) Hide(ctx context.Context, spelling string) (Hiding, error) {
	pattern, current, err := s.beginHiding(ctx, spelling)
	if err != nil {
		return Hiding{}, err
	}
	covered := pattern
	if !page.IsPattern(pattern) {
		covered = current.Resolve(pattern)
	}
	return s.changeHiding(ctx, pattern, covered, func(r *page.Overrides) *page.Overrides { return r.WithHidden(pattern) })
}

// Unhide undoes Hide, by the present name or a former one.
func (s Site) Unhide(ctx context.Context, spelling string) (Hiding, error) {
	pattern, current, err := s.beginHiding(ctx, spelling)
	if err != nil {
		return Hiding{}, err
	}
	covered := current.Resolve(pattern)
	if len(current.WithoutHidden(pattern).Hidden) == len(current.Hidden) {
		if by, hidden := current.Hides(covered); hidden {
			return Hiding{}, fmt.Errorf("%s is hidden by the pattern %s: undo that instead", pattern, by)
		}
		return Hiding{}, fmt.Errorf("%s is not hidden", pattern)
	}
	if page.IsPattern(pattern) && !slices.Contains(current.Hidden, covered) {
		covered = pattern // its pages were merged into a folder that was never hidden
	}
	return s.changeHiding(ctx, pattern, covered, func(r *page.Overrides) *page.Overrides { return r.WithoutHidden(pattern) })
}

func (s Site) beginHiding(ctx context.Context, spelling string) (pattern string, current *page.Overrides, err error) {
	if pattern, err = s.pattern(spelling); err == nil {
		current, err = s.Numbers.Overrides(ctx)
	}
	return pattern, current, err
}

// changeHiding stores the change, and counts the pages that match covered.
func (s Site) changeHiding(ctx context.Context, pattern, covered string, change func(*page.Overrides) *page.Overrides) (Hiding, error) {
	pages, err := s.matching(ctx, covered)
	if err != nil {
		return Hiding{}, err
	}
	var next *page.Overrides
	err = s.Numbers.ChangeOverrides(ctx, func(r *page.Overrides) (*page.Overrides, error) {
		next = change(r)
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
