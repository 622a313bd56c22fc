package store

import "time"

// daysKept is how long a day's ranking lives.
const daysKept = 90

// Day is a date such as 2027-01-02.
type Day string

func dayOf(t time.Time) Day { return Day(t.Format(time.DateOnly)) }

// LastDays returns today, yesterday and so on.
func (s *Store) LastDays(n int) []Day {
	// Counting in UTC keeps a change to summer time from skipping or repeating a date.
	year, month, day := s.now().Date()
	days := make([]Day, n)
	for i := range days {
		days[i] = dayOf(time.Date(year, month, day-i, 0, 0, 0, 0, time.UTC))
	}
	return days
}

// Today is the date in the owner's zone.
func (s *Store) Today() Day { return dayOf(s.now()) }

// keptDays returns every day whose ranking may still exist, today first.
func (s *Store) keptDays() []Day { return s.LastDays(daysKept + 2) }

// lifeLeft is how much longer a day's ranking is kept.
func (s *Store) lifeLeft(day Day) time.Duration {
	start, err := time.ParseInLocation(time.DateOnly, string(day), s.options.Timezone)
	if err != nil {
		return 0
	}
	return start.AddDate(0, 0, daysKept+1).Sub(s.now()).Truncate(time.Second)
}
