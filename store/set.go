package store

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/tally/tally/internal/rules"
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

// Set makes one figure of a page, or views or uniques of SiteEntry, the given value.
//   - The site's views and reactions change by as much as the page's.
//   - What a page loses comes off its newest days first. What it gains belongs to no day.
func (s *Site) Set(ctx context.Context, path, figure string, value int64) (SetReport, error) {
	metric := Views
	if IsKind(figure) {
		metric = Reactions
	}
	days, err := s.liveDays(ctx, metric)
	if err != nil {
		return SetReport{}, err
	}
	return s.set(ctx, path, figure, value, days, 0)
}

// SetDay makes a page's views on one day the given value. Its total, the site's and the day's change by as much.
// It refuses a day that has not begun, or whose ranking has expired.
func (s *Site) SetDay(ctx context.Context, path string, day Day, views int64) (SetReport, error) {
	if _, err := time.Parse(time.DateOnly, string(day)); err != nil {
		return SetReport{}, fmt.Errorf("%.40q is not a date: write it as %s", day, s.store.Today())
	}
	life := s.store.lifeLeft(day)
	if life <= 0 {
		return SetReport{}, fmt.Errorf("%s is no longer kept: the oldest day is %s", day, s.store.LastDays(daysKept + 1)[daysKept])
	}
	if today := s.store.Today(); day > today {
		// A server in a zone further east may be counting that day already.
		counted, err := s.DayTotals(ctx, []Day{day})
		if err != nil {
			return SetReport{}, err
		}
		if len(counted) == 0 {
			return SetReport{}, fmt.Errorf("%s is in the future: today is %s in %s", day, today, s.store.options.Timezone)
		}
	}
	return s.set(ctx, path, "views", views, []DayTotal{{Day: day, Metric: Views}}, life)
}

// set runs lua/set.lua. A dayLife above 0 makes the value that of the only day.
func (s *Site) set(ctx context.Context, path, figure string, value int64, days []DayTotal, dayLife time.Duration) (SetReport, error) {
	outcome, err := s.editFor(ctx, setScript, func(rules *rules.Rules) edit {
		path := rules.Resolve(path)
		return edit{
			paths: []string{path},
			keys:  append([]string{s.keys.visitors(path)}, mapped(days, s.dayKey)...),
			args:  appendAll([]any{figure, value, s.store.now().UnixMilli(), int64(dayLife.Seconds())}, mapped(days, DayTotal.field)),
		}
	})
	if err != nil {
		return SetReport{}, err
	}
	n := numbersInLetters(outcome)
	report := SetReport{Figure: Change{n[0], n[1]}, Uniques: Change{n[2], n[3]}}
	for day := range slices.Chunk(n[4:], 3) {
		report.Days = append(report.Days, DayChange{days[day[0]-1].Day, Change{day[1], day[2]}})
	}
	return report, nil
}

// numbersInLetters reads a list in which a to j are the digits, and z parts the numbers.
func numbersInLetters(letters string) []int64 {
	return mapped(strings.Split(letters, "z"), func(word string) int64 {
		return number(strings.Map(func(letter rune) rune { return letter - 'a' + '0' }, word))
	})
}
