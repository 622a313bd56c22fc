package store

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/redis/go-redis/v9"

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

// SetReport is what Set or SetDay changed.
type SetReport struct {
	Figure  Change
	Uniques Change      // the page's visitors, which fall to its views if those are set below them
	Days    []DayChange // the newest first
}

// NoSuchDayError refuses a day that cannot be set.
type NoSuchDayError struct{ Why string }

func (e NoSuchDayError) Error() string { return e.Why }

// Set makes one figure of a page, or views or uniques of SiteEntry, the given value.
//   - The site's views and reactions change by as much as the page's.
//   - What a page loses comes off its newest days first. What it gains belongs to no day.
//   - A damaged record is mended.
func (n *Numbers) Set(ctx context.Context, path, figure string, value int64) (SetReport, error) {
	return n.set(ctx, path, figure, func(e *edit, path string, report *SetReport) error {
		page, now := e.record(path), n.store.Now()
		switch loss := page[figure] - value; {
		case figure == record.Uniques:
			return e.setUniques(ctx, path, value)
		case isSite(path):
			page.SetSiteViews(value, now)
		case loss > 0 && (figure == record.Views || record.Ranks(figure)) && !e.before(path).IsDamaged():
			page.Set(figure, value, now)
			return e.takeFromNewestDays(ctx, path, metricOf(figure), loss, report)
		default:
			page.Set(figure, value, now)
		}
		return nil
	})
}

func metricOf(figure string) Metric {
	if figure == record.Views {
		return Views
	}
	return Reactions
}

// SetDay makes a page's views on one day the given value. Its total, the site's and the day's change by as much.
func (n *Numbers) SetDay(ctx context.Context, path string, day Day, views int64) (SetReport, error) {
	if err := n.checkDay(ctx, day); err != nil {
		return SetReport{}, err
	}
	return n.set(ctx, path, record.Views, func(e *edit, path string, report *SetReport) error {
		rankings, err := n.scoresOf(ctx, e.state, pageCells([]DayTotal{{Day: day, Metric: Views}}, path))
		if err == nil {
			e.record(path).SetDay(string(day), views-rankings[0].Scores[path], n.store.Now())
			e.changeDay(rankings[0], path, views, report)
		}
		return err
	})
}

func (n *Numbers) checkDay(ctx context.Context, day Day) error {
	today := n.store.Today()
	if _, err := time.Parse(time.DateOnly, string(day)); err != nil {
		return NoSuchDayError{fmt.Sprintf("%.40q is not a date: write it as %s", day, today)}
	}
	if n.store.secondsLeft(day) <= 0 {
		return NoSuchDayError{fmt.Sprintf("%s is no longer kept: the oldest day is %s", day, today.Before(DaysKept))}
	}
	// A server in a zone further east may be counting tomorrow already.
	counted, err := n.DayTotals(ctx, []Day{day})
	if err == nil && day > today && len(counted) == 0 {
		return NoSuchDayError{fmt.Sprintf("%s is in the future: today is %s in %s", day, today, n.store.options.Timezone)}
	}
	return err
}

// set runs change on the page under its present name, and reports what came of it.
func (n *Numbers) set(ctx context.Context, path, figure string, change func(e *edit, path string, report *SetReport) error) (report SetReport, err error) {
	err = n.edit(ctx, []string{path}, func(e *edit) error {
		path := e.resolve(path)
		before, page := e.before(path), e.record(path)
		report = SetReport{}
		var err error
		if before != "" && before.IsDamaged() {
			err = e.sumUpAfresh(ctx)
		}
		if err == nil {
			err = change(e, path, &report)
		}
		if err == nil && figure == record.Views && !isSite(path) && page[record.Uniques] > page[record.Views] {
			err = e.setUniques(ctx, path, page[record.Views])
		}
		if err == nil && figure == record.Views {
			err = e.capReferrers(ctx, path, report.Days)
		}
		report.Figure, report.Uniques = Change{before.Get(figure), page[figure]}, Change{before.Uniques(), page[record.Uniques]}
		return err
	})
	if err == nil && report.Days != nil {
		_ = n.fold(ctx) // so that the sorted sets show it too; no number depends on this
	}
	return report, err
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
