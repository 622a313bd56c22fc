package ratelimit

import (
	"fmt"
	"strconv"
	"strings"
	"time"
)

// Limit allows Count requests in each Period.
type Limit struct {
	Count  int
	Period time.Duration
}

// UnmarshalText reads "20/10m". A period of one unit may leave out the 1, as in "1000/h".
func (l *Limit) UnmarshalText(text []byte) error {
	countText, periodText, _ := strings.Cut(string(text), "/")
	count, err := strconv.ParseInt(strings.TrimSpace(countText), 10, 32)
	if err != nil || count < 1 {
		return fmt.Errorf("%.40q needs a count of 1 or more before the slash, as in 20/10m", text)
	}
	periodText = strings.TrimSpace(periodText)
	if periodText == "s" || periodText == "m" || periodText == "h" {
		periodText = "1" + periodText
	}
	period, err := time.ParseDuration(periodText)
	if err != nil || period < time.Second {
		return fmt.Errorf("%.40q needs a period of 1s or more after the slash, in s, m or h, as in 20/10m", text)
	}
	*l = Limit{Count: int(count), Period: period}
	return nil
}

// String gives the form that UnmarshalText reads.
func (l Limit) String() string {
	period := l.Period.String()
	if l.Period%time.Minute == 0 {
		period = strings.TrimSuffix(period, "0s")
	}
	if l.Period%time.Hour == 0 {
		period = strings.TrimSuffix(period, "0m")
	}
	return strconv.Itoa(l.Count) + "/" + period
}
