package faults

import (
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/redis/go-redis/v9"

	"github.com/tally/tally/internal/testenv"
)

const (
	siteKeys  = "tally:{default}:"
	countsKey = siteKeys + "counts"
)

// audit holds what Redis has against what was sent.
func (l *load) audit(server *testenv.Redis) {
	l.t.Helper()
	l.auditMetric(server, "views", "views", func(w write) bool { return w.Kind == "" })
	l.auditMetric(server, "reactions", "like", func(w write) bool { return w.Kind != "" })
}

func (l *load) auditMetric(server *testenv.Redis, metric, figure string, adds func(write) bool) {
	t := l.t
	t.Helper()
	zone, err := time.LoadLocation(l.zone)
	if err != nil {
		t.Fatal(err)
	}
	today := metric + ":" + time.Now().In(zone).Format(time.DateOnly)

	// One transaction, because a write that was answered 503 may still be on its way.
	snapshot := server.Client.TxPipeline()
	counts := snapshot.HGetAll(t.Context(), countsKey)
	rankings := []*redis.ZSliceCmd{
		snapshot.ZRangeWithScores(t.Context(), siteKeys+metric, 0, -1),
		snapshot.ZRangeWithScores(t.Context(), siteKeys+today, 0, -1),
	}
	if _, err := snapshot.Exec(t.Context()); err != nil {
		t.Fatal(err)
	}
	fields := counts.Val()

	pages, total := map[string]int{}, 0
	for field, record := range fields {
		if n := figureIn(record, figure); strings.HasPrefix(field, "/") && n != 0 {
			pages[field] = n
			total += n
		}
	}
	allowed := map[string]int{}
	for w, acknowledged := range l.acknowledged {
		if adds(w) && (acknowledged || pages[w.Path] != 0) {
			allowed[w.Path] = 1
		}
	}
	if diff := cmp.Diff(allowed, pages); diff != "" || total == 0 {
		t.Errorf("%d %s are stored, want each write once (-want +got):\n%s", total, metric, diff)
	}
	if figureIn(fields["site"], figure) != total || fields[today] != strconv.Itoa(total) {
		t.Errorf("the pages have %d %s, but the site has %q and today %q", total, metric, fields["site"], fields[today])
	}
	for _, ranking := range rankings {
		if diff := cmp.Diff(pages, withBacklog(scoresIn(ranking.Val()), fields, today, ranking == rankings[0], pages)); diff != "" {
			t.Errorf("%s (-pages +ranking):\n%s", ranking.Args()[1], diff)
		}
	}
}

// withBacklog adds to a ranking the changes of one day that have yet to be folded into it.
// In that of all time, a page that has any is scored by its record instead.
func withBacklog(scores map[string]int, fields map[string]string, day string, isAllTime bool, pages map[string]int) map[string]int {
	var part, offset int
	_, _ = fmt.Sscan(fields["backlog:folded"], &part, &offset) // it is missing at first
	var backlog strings.Builder
	for ; fields[fmt.Sprint("backlog:", part)] != ""; part++ {
		backlog.WriteString(fields[fmt.Sprint("backlog:", part)])
	}
	for line := range strings.Lines((backlog.String() + fields["backlog"])[offset:]) {
		words := strings.Fields(line)
		for i := 1; i < len(words) && words[0] == day; i += 2 {
			delta, _ := strconv.Atoi(words[i+1])
			if scores[words[i]] += delta; isAllTime {
				scores[words[i]] = pages[words[i]]
			}
		}
	}
	return scores
}

// figureIn reads one number from a record such as "views=2 uniques=1 like=1".
func figureIn(record, name string) (n int) {
	for entry := range strings.FieldsSeq(record) {
		if value, ok := strings.CutPrefix(entry, name+"="); ok {
			n, _ = strconv.Atoi(value) // 0 fails the audit
		}
	}
	return n
}

func scoresIn(ranking []redis.Z) map[string]int {
	scores := map[string]int{}
	for _, entry := range ranking {
		if entry.Score != 0 {
			scores[entry.Member.(string)] = int(entry.Score)
		}
	}
	return scores
}
