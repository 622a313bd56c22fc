package manage

import (
	"context"
	"errors"
	"maps"
	"slices"
	"strings"

	"github.com/tally/tally/internal/reaction"
	"github.com/tally/tally/internal/refusal"
	"github.com/tally/tally/store"
	"github.com/tally/tally/store/record"
)

// Correction is what Set did.
type Correction struct {
	Path    string // after any merge
	Matched int    // 1, or 0 if the page had no counts
	Figures []FigureChange
}

// FigureChange is a figure before and after, and the days that changed with it.
type FigureChange struct {
	Figure string
	store.Change
	Days []store.DayChange
}

// Set gives figures of a page new values. The page store.SiteEntry is the whole site.
// Unless day is nil, the figures must hold only views, and those of that day are set.
// With an error, it returns the changes made until then.
func (m Manager) Set(ctx context.Context, spelling string, day *store.Day, figures record.Figures) (Correction, error) {
	switch _, hasViews := figures["views"]; {
	case day != nil && spelling == store.SiteEntry:
		return Correction{}, refusal.Mistake("the site's days follow its pages': set a page's day")
	case day != nil && (!hasViews || len(figures) > 1):
		return Correction{}, refusal.Mistake("only views can be set for a day")
	}
	correction, held, err := m.beginSet(ctx, spelling)
	if err != nil {
		return correction, err
	}
	values := record.Figures{}
	for _, name := range slices.Sorted(maps.Keys(figures)) {
		figure, err := m.figure(correction.Path, held, name, figures[name])
		if err != nil {
			return correction, err
		}
		values[figure] = figures[name]
	}
	// In reverse order of name, so that views are set before uniques: setting views may lower the uniques.
	for _, figure := range slices.Backward(slices.Sorted(maps.Keys(values))) {
		var report store.SetReport
		if day == nil {
			report, err = m.numbers().Set(ctx, correction.Path, figure, values[figure])
		} else {
			report, err = m.numbers().SetDay(ctx, correction.Path, *day, values[figure])
		}
		if errors.As(err, new(store.NoSuchDayError)) {
			return correction, refusal.Mistake("%v", err)
		} else if err != nil {
			return correction, err
		}
		correction.add(figure, report)
	}
	return correction, nil
}

// beginSet returns an empty Correction for the page under its present name, and the page's record.
func (m Manager) beginSet(ctx context.Context, spelling string) (correction Correction, held record.Record, err error) {
	path := spelling
	if path != store.SiteEntry {
		if path, err = m.Config.Pages.FromPath(spelling); err != nil {
			return correction, "", err
		}
	}
	counts, err := m.numbers().Counts(ctx, []string{path})
	if err != nil {
		return correction, "", err
	}
	if correction.Path, held = counts.Paths[0], counts.Pages[0]; held != "" {
		correction.Matched = 1
	}
	return correction, held, nil
}

func (c *Correction) add(figure string, report store.SetReport) {
	if i := slices.IndexFunc(c.Figures, func(change FigureChange) bool { return change.Figure == figure }); i >= 0 {
		c.Figures[i].To = report.Figure.To // uniques, listed already because setting views lowered them
		return
	}
	c.Figures = append(c.Figures, FigureChange{figure, report.Figure, report.Days})
	if figure == "views" && report.Uniques.To != report.Uniques.From {
		c.Figures = append(c.Figures, FigureChange{Figure: "uniques", Change: report.Uniques})
	}
}

// figure checks that a figure exists and may take the value, and returns the name under which it is stored.
func (m Manager) figure(path string, held record.Record, name string, value int64) (string, error) {
	kind, isKind := slices.Concat(m.Config.Reactions, kindsIn(held)).Find(name)
	switch {
	case value < 0 || value > record.MaxCount:
		return "", refusal.Mistake("%.40q must be from 0 to %d", name, int64(record.MaxCount))
	case name == "views", name == "uniques":
		return name, nil
	case !isKind:
		return "", refusal.Mistake("there is no figure %.40q: use views, uniques, %s", name, strings.Join(m.Config.Reactions.Names(), ", "))
	case path == store.SiteEntry:
		return "", refusal.Mistake("the site's reactions are the sum of its pages': set a page's")
	}
	return kind.Name, nil
}

// kindsIn lists the kinds of reaction that a record has counts of, or in which the owner set it to 0.
// They can be corrected even if TALLY_REACTIONS no longer names them.
func kindsIn(held record.Record) (kinds reaction.Kinds) {
	figures := held.Figures()
	for _, name := range slices.AppendSeq(figures.SetSince(nil), maps.Keys(figures)) {
		if record.IsKind(name) {
			kinds = append(kinds, reaction.Kind{Name: name})
		}
	}
	return kinds
}
