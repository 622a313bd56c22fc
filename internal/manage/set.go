package manage

import (
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/tally/tally/internal/reaction"
	"github.com/tally/tally/internal/refusal"
	"github.com/tally/tally/store"
	"github.com/tally/tally/store/record"
)

// ErrNoCount refuses a value that no figure can have.
var ErrNoCount = refusal.Mistake("a count must be a whole number from 0 to %d", int64(record.MaxCount))

// Correction is what Set does.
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
	correction, settings, err := m.beginSet(ctx, spelling, day, figures)
	if err != nil {
		return correction, err
	}
	for _, setting := range settings {
		report, err := m.numbers().Apply(ctx, correction.Path, setting)
		if err != nil {
			return correction, cutShort(err)
		}
		correction.add(setting.Figure, report)
	}
	return correction, nil
}

// PlanSet returns what Set would do, and changes nothing.
func (m Manager) PlanSet(ctx context.Context, spelling string, day *store.Day, figures record.Figures) (Correction, error) {
	correction, settings, err := m.beginSet(ctx, spelling, day, figures)
	if err != nil {
		return correction, err
	}
	reports, err := m.numbers().Preview(ctx, correction.Path, settings)
	for i, report := range reports {
		correction.add(settings[i].Figure, report)
	}
	return correction, err
}

// beginSet returns an empty Correction for the page under its present name, and the settings in the order to make them.
func (m Manager) beginSet(ctx context.Context, spelling string, day *store.Day, figures record.Figures) (c Correction, _ []store.Setting, err error) {
	switch _, hasViews := figures["views"]; {
	case day != nil && spelling == store.SiteEntry:
		return c, nil, refusal.Mistake("the site's days follow its pages': set a page's day")
	case day != nil && (!hasViews || len(figures) > 1):
		return c, nil, refusal.Mistake("only views can be set for a day")
	}
	if c.Path = spelling; spelling != store.SiteEntry {
		if c.Path, err = m.name(ctx, withoutStars(spelling)); err != nil {
			return c, nil, err
		}
	}
	counts, err := m.numbers().Counts(ctx, []string{c.Path})
	if err != nil {
		return c, nil, err
	}
	if c.Path = counts.Paths[0]; counts.Pages[0] != "" {
		c.Matched = 1
	}
	values := record.Figures{}
	for _, name := range slices.Sorted(maps.Keys(figures)) {
		figure, err := m.figure(c.Path, counts.Pages[0], name, figures[name])
		if err != nil {
			return c, nil, err
		}
		values[figure] = figures[name]
	}
	var settings []store.Setting
	bySlug := spelling != store.SiteEntry && m.isBareSlug(spelling)
	// In reverse order of name, so that views are set before uniques: setting views may lower the uniques.
	for _, figure := range slices.Backward(slices.Sorted(maps.Keys(values))) {
		settings = append(settings, store.Setting{Figure: figure, Value: values[figure], Day: day, BySlug: bySlug})
	}
	return c, settings, nil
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
		return "", ErrNoCount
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
