package store

import "time"

// daysKept is how long a day's ranking lives.
const daysKept = 90

// Day is a date such as 2027-01-02.
type Day string

func dayOf(t time.Time) Day { return Day(t.Format(time.DateOnly)) }

// lastDays returns today, yesterday and so on.
func (s *Store) lastDays(n int) []Day {
	// Counting in UTC keeps a change to summer time from skipping or repeating a date.
	year, month, day := s.now().Date()
	days := make([]Day, n)
	for i := range days {
		days[i] = dayOf(time.Date(year, month, day-i, 0, 0, 0, 0, time.UTC))
	}
	return days
}
