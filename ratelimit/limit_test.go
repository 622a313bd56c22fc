package ratelimit_test

import (
	"testing"
	"time"

	"github.com/tally/tally/ratelimit"
)

func TestALimitIsReadAndPrinted(t *testing.T) {
	for _, tt := range []struct {
		text, printed string
		want          ratelimit.Limit
	}{
		{"20/10m", "20/10m", ratelimit.Limit{Count: 20, Period: 10 * time.Minute}},
		{"1000/h", "1000/1h", ratelimit.Limit{Count: 1000, Period: time.Hour}},
		{" 1 / 30s ", "1/30s", ratelimit.Limit{Count: 1, Period: 30 * time.Second}},
		{"5/90m", "5/1h30m", ratelimit.Limit{Count: 5, Period: 90 * time.Minute}},
	} {
		var got ratelimit.Limit
		if err := got.UnmarshalText([]byte(tt.text)); err != nil || got != tt.want || got.String() != tt.printed {
			t.Errorf("%q = %v, %v; want %s", tt.text, got, err, tt.printed)
		}
	}
}

func TestAMalformedLimitIsRefused(t *testing.T) {
	for _, text := range []string{"", "20", "0/1h", "-1/1h", "x/1h", "20/0", "20/10", "20/-1h", "20/1ms", "20/1d"} {
		if err := new(ratelimit.Limit).UnmarshalText([]byte(text)); err == nil {
			t.Errorf("%q was accepted", text)
		}
	}
}
