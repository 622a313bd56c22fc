package store

import (
	"fmt"
	"strings"
	"testing"

	"github.com/tally/tally/store/record"
)

func TestARankingCountsOnlyTheKindsOnOffer(t *testing.T) {
	t.Parallel()
	f := newFixture(t, servers["redis"](t))
	pages := []Addition{{Path: "/a/", Record: "like=3 dislike=50"}, {Path: "/b/", Record: "like=2"}, {Path: "/c/", Record: "like=2 wow=1"}}
	for i := range 40 {
		pages = append(pages, Addition{Path: fmt.Sprintf("/wow/%d/", i), Record: record.Record(fmt.Sprintf("like=%d wow=100", i%2))})
	}
	f.does(f.Add(t.Context(), pages))
	f.react("/wow/0/", "clap", 1, "")
	f.react("/b/", "like", 1, "")
	for _, test := range []struct {
		kinds   string
		weights []float64
		n       int
		want    string
	}{
		{"like dislike", nil, 4, "/b/=3 /a/=3 /c/=2 /wow/9/=1"},
		{"like", nil, 1, "/b/=3"},
		{"like", []float64{1, 1}, 5, "/b/=1"},
		{"love", nil, 2, ""},
		{"like wow", nil, 1, "/wow/9/=101"},
	} {
		ranking := Ranking{By: Reactions, Weights: test.weights, Keep: everyPage}
		ranking.Kinds = strings.Fields(test.kinds)
		top := must(f.Top(t.Context(), ranking, test.n))
		if got := strings.Join(mapped(top, func(r Ranked) string { return fmt.Sprint(r.Path, "=", r.Score) }), " "); got != test.want {
			t.Errorf("%+v: got %s", test, got)
		}
	}
}
