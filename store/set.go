package store

import (
	"context"
	"slices"
	"time"

	"github.com/redis/go-redis/v9"

	"github.com/tally/tally/internal/refusal"
	"github.com/tally/tally/store/conn"
	"github.com/tally/tally/store/record"
)

// Change is a number before and after.
type Change struct{ From, To int64 }

// DayChange is a page's score on one day, before and after.
type DayChange struct {
	Day Day
	Change
}

// SetReport is what a Setting changes.
type SetReport struct {
	Figure  Change
	Uniques Change      // the page's visitors, which fall to its views if those are set below them
	Days    []DayChange // the newest first
}

// Setting is a new value for one figure of a page, or for views or uniques of SiteEntry.
//   - The site's views and reactions change by as much as the page's.
//   - What a page loses comes off its newest days first. What it gains belongs to no day.
//   - A damaged record is mended.
type Setting struct {
	Figure string
	Value  int64
	// Day, unless nil, makes Value a page's views on that day. Its total, the site's and the day's change by as much.
	Day *Day
	// BySlug means that the page was named by a slug that no template turned into an address.
	BySlug bool
}

// Set is Apply for a figure's total.
func (n *Numbers) Set(ctx context.Context, path, figure string, value int64) (SetReport, error) {
	return n.Apply(ctx, path, Setting{Figure: figure, Value: value})
}

// SetDay is Apply for a page's views on one day.
func (n *Numbers) SetDay(ctx context.Context, path string, day Day, views int64) (SetReport, error) {
	return n.Apply(ctx, path, Setting{Figure: record.Views, Value: views, Day: &day})
}

// Apply makes a setting on the page under its present name.
func (n *Numbers) Apply(ctx context.Context, path string, s Setting) (report SetReport, err error) {
	if err := n.checkDay(ctx, s.Day); err != nil {
		return report, err
	}
	err = n.edit(ctx, []string{path}, func(e *edit) (err error) {
		report, err = e.set(ctx, e.resolve(path), s)
		return err
	})
	if err == nil && report.Days != nil {
		_ = n.fold(ctx) // so that the sorted sets show it too; no number depends on this
	}
	return report, err
}

// Preview returns what Apply would report for each of some settings in turn. It works out the same edit, and never applies it.
func (n *Numbers) Preview(ctx context.Context, path string, settings []Setting) (reports []SetReport, err error) {
	err = n.withState(ctx, func(state *siteState) (err error) {
		e := &edit{numbers: n, state: state, records: map[string]record.Figures{}}
		e.stored, err = n.fieldsUnder(ctx, state, SiteEntry, e.resolve(path))
		reports = make([]SetReport, len(settings))
		for i := 0; i < len(settings) && err == nil; i++ {
			if err = n.checkDay(ctx, settings[i].Day); err == nil {
				reports[i], err = e.set(ctx, e.resolve(path), settings[i])
			}
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	return reports, nil
}

func metricOf(figure string) Metric {
	if figure == record.Views {
		return Views
	}
	return Reactions
}

func (n *Numbers) checkDay(ctx context.Context, day *Day) error {
	if day == nil {
		return nil
	}
	today := n.store.Today()
	if _, err := time.Parse(time.DateOnly, string(*day)); err != nil {
		return refusal.Mistake("%.40q is not a date: write it as %s", *day, today)
	}
	if n.store.secondsLeft(*day) <= 0 {
		return refusal.Mistake("%s is no longer kept: the oldest day is %s", *day, today.Before(DaysKept))
	}
	// A server in a zone further east may be counting tomorrow already.
	counted, err := n.DayTotals(ctx, []Day{*day})
	if err == nil && *day > today && len(counted) == 0 {
		return refusal.Mistake("%s is in the future: today is %s in %s", *day, today, n.store.options.Timezone)
	}
	return err
}

// set adds a setting to the edit, with all that follows from it.
func (e *edit) set(ctx context.Context, path string, s Setting) (report SetReport, err error) {
	page := e.record(path)
	report.Figure.From, report.Uniques.From = page[s.Figure], page[record.Uniques]
	if before := e.before(path); before != "" && before.IsDamaged() {
		err = e.sumUpAfresh(ctx)
	} else if before == "" && s.BySlug {
		e.nameBySlug(path)
	}
	if err == nil {
		err = e.setFigure(ctx, path, s, &report)
	}
	if err == nil && s.Figure == record.Views && !isSite(path) && page[record.Uniques] > page[record.Views] {
		err = e.setUniques(ctx, path, page[record.Views])
	}
	if err == nil && s.Figure == record.Views {
		err = e.capReferrers(ctx, path, report.Days)
	}
	report.Figure.To, report.Uniques.To = page[s.Figure], page[record.Uniques]
	return report, err
}

func (e *edit) setFigure(ctx context.Context, path string, s Setting, report *SetReport) error {
	page, now := e.record(path), e.numbers.store.Now()
	switch loss := page[s.Figure] - s.Value; {
	case s.Day != nil:
		rankings, err := e.numbers.scoresOf(ctx, e.state, pageCells([]DayTotal{{Day: *s.Day, Metric: Views}}, path))
		if err != nil {
			return err
		}
		page.SetDay(string(*s.Day), s.Value-rankings[0].Scores[path], now)
		e.changeDay(rankings[0], path, s.Value, report)
	case s.Figure == record.Uniques:
		return e.setUniques(ctx, path, s.Value)
	case isSite(path):
		page.SetSiteViews(s.Value, now)
	case loss > 0 && (s.Figure == record.Views || record.Ranks(s.Figure)) && !e.before(path).IsDamaged():
		page.Set(s.Figure, s.Value, now)
		return e.takeFromNewestDays(ctx, path, metricOf(s.Figure), loss, report)
	default:
		page.Set(s.Figure, s.Value, now)
	}
	return nil
}

func (e *edit) setUniques(ctx context.Context, path string, value int64) error {
	counted, err := e.numbers.countVisitors(ctx, [][]string{{path}})
	if err == nil {
		e.record(path).SetUniques(value, counted[0], e.numbers.store.Now())
	}
	return err
}

// countVisitors returns how many visitors the HyperLogLogs of each group of pages have together.
func (n *Numbers) countVisitors(ctx context.Context, groups [][]string) ([]int64, error) {
	return conn.GetEach(ctx, n.redis, groups, func(ctx context.Context, r redis.Cmdable, paths []string) conn.Reply[int64] {
		return r.PFCount(ctx, mapped(paths, n.keys.visitors)...)
	})
}

func (e *edit) takeFromNewestDays(ctx context.Context, path string, metric Metric, loss int64, report *SetReport) error {
	days, err := e.numbers.DayTotals(ctx, e.numbers.store.keptDays())
	if err != nil {
		return err
	}
	days = slices.DeleteFunc(days, func(day DayTotal) bool { return day.Metric != metric })
	rankings, err := e.numbers.scoresOf(ctx, e.state, pageCells(days, path))
	for _, ranking := range rankings {
		for _, earlier := range e.days { // in a preview of several kinds, which share a day's score
			if earlier.field() == ranking.field() {
				ranking.Scores[path] += earlier.pages[path]
			}
		}
		if cut := min(loss, ranking.Scores[path]); cut > 0 {
			e.changeDay(ranking, path, ranking.Scores[path]-cut, report)
			loss -= cut
		}
	}
	return err
}

func (e *edit) changeDay(day DayRanking, path string, score int64, report *SetReport) {
	report.Days = append(report.Days, DayChange{day.Day, Change{day.Scores[path], score}})
	if day.Total = score - day.Scores[path]; day.Total != 0 {
		e.days = append(e.days, dayChange{day.DayTotal, map[string]int64{path: day.Total}})
	}
}

// sumUpAfresh makes the site's totals the sum of its pages again, which an edit by hand has left behind.
func (e *edit) sumUpAfresh(ctx context.Context) error {
	all, err := e.numbers.Snapshot(ctx)
	drift := record.Figures{record.Views: all.Site.ExtraViews()}.Add(all.Site.Figures(), -1)
	for _, page := range all.Pages {
		drift.Add(page.Record.Figures(), 1)
	}
	e.record(SiteEntry).Shift(drift.Only(record.IsSummed))
	return err
}
