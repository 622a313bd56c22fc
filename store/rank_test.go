package store

import (
	"maps"
	"slices"
	"testing"
	"time"
)

func TestRankingsAddUpTheDaysAskedFor(t *testing.T) {
	onEveryServer(t, func(t *testing.T, f *fixture) {
		f.viewTimes("/old/", 4)
		f.advance(24 * time.Hour)
		f.viewTimes("/old/", 2)
		f.advance(24 * time.Hour)
		f.viewTimes("/new/", 3)
		for _, c := range []struct {
			weights []float64
			want    map[string]float64
		}{
			{nil, map[string]float64{"/old/": 6, "/new/": 3}},
			{[]float64{1}, map[string]float64{"/new/": 3}},
			{[]float64{1, 1}, map[string]float64{"/old/": 2, "/new/": 3}},
			{[]float64{1, 0.5, 0.25, 0.125}, map[string]float64{"/old/": 2, "/new/": 3}},
		} {
			if got := f.scores(Views, c.weights...); !maps.Equal(got, c.want) {
				t.Errorf("weights %v: got %v", c.weights, got)
			}
		}
	})
}

func TestADayEndsAtMidnightInTheOwnersZone(t *testing.T) {
	onEveryServer(t, func(t *testing.T, f *fixture) {
		f.options.Timezone = time.FixedZone("Shanghai", 8*60*60)
		f.restart()
		f.advance(4*time.Hour - time.Second)
		f.view("/evening/", "")
		f.advance(time.Second)
		f.view("/night/", "")
		if got := f.scores(Views, 1); !maps.Equal(got, map[string]float64{"/night/": 1}) {
			t.Errorf("today has %v", got)
		}
		if got := must(f.fields(t.Context(), "views:2027-03-10", "views:2027-03-11")); !slices.Equal(got, []string{"1", "1"}) {
			t.Errorf("the site's days have %q", got)
		}
	})
}
