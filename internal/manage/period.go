package manage

import (
	"cmp"
	"context"
	"time"

	"github.com/tally/tally/internal/refusal"
	"github.com/tally/tally/store"
)

const (
	maxDays = 366
	// maxAllTime bounds the chart of all time, since an import may bring any date.
	maxAllTime = 30 * maxDays
)

// Period is a run of days. The zero value stands for a page's all-time figures.
type Period struct {
	last   store.Day
	length int
	isAll  bool // nothing was counted before it
}

// LastDays returns so many days that end with last, or with today if that is empty.
func (m Manager) LastDays(length int, last store.Day) (Period, error) {
	today := m.Store.Today()
	last = cmp.Or(last, today)
	switch date, err := time.Parse(time.DateOnly, string(last)); {
	case length < 1 || length > maxDays:
		return Period{}, refusal.Mistake("a period must have from 1 to %d days", maxDays)
	case err != nil || date.Before(time.Unix(0, 0)):
		return Period{}, refusal.Mistake("%.40q is not a date: write it as %s", last, today)
	case last > today:
		return Period{}, refusal.Mistake("%s is in the future: today is %s in %s", last, today, m.Config.Timezone)
	}
	return Period{last: last, length: length}, nil
}

// AllDays is LastDays from the site's first view on.
func (m Manager) AllDays(ctx context.Context, last store.Day) (Period, error) {
	p, err := m.LastDays(1, last)
	if err != nil {
		return p, err
	}
	first, err := m.numbers().FirstDay(ctx)
	for p.isAll = true; p.first() > first && p.length < maxAllTime; {
		p.length++
	}
	return p, err
}

func (p Period) first() store.Day { return p.last.Before(p.length - 1) }

// previous is the period of the same length that ends where this one begins.
func (p Period) previous() Period { return Period{last: p.last.Before(p.length), length: p.length} }

// days lists the newest first.
func (p Period) days() []store.Day {
	days := make([]store.Day, p.length)
	for i := range days {
		days[i] = p.last.Before(i)
	}
	return days
}

// keptFrom is the oldest day for which pages and referrers are kept. The site's own totals are kept for good.
func (m Manager) keptFrom() store.Day { return m.Store.Today().Before(store.DaysKept - 1) }

func (m Manager) requireKept(p Period) error {
	if p.first() < m.keptFrom() {
		return refusal.Mistake("pages and referrers are kept for %d days: choose a period that begins on %s or later", store.DaysKept, m.keptFrom())
	}
	return nil
}
