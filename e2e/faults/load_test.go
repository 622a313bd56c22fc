package faults

import (
	"context"
	"fmt"
	"net/http"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/tally/tally/internal/testenv"
)

const (
	readersEach = 5
	pause       = 30 * time.Millisecond // between one reader's requests
	mostRounds  = 10_000
)

// load is readers on two instances. Each write has a page of its own,
// so that one counted twice cannot hide behind one that was lost.
type load struct {
	t         *testing.T
	instances [2]*instance
	zone      string
	rounds    atomic.Int64

	mu           sync.Mutex
	acknowledged map[write]bool // has every write that was sent
}

type instance struct {
	*testenv.Tally
	run              atomic.Pointer[run] // nil while it is down
	counted, refused atomic.Int64
}

// run is one life of an instance.
type run struct {
	url    string
	ending atomic.Bool // so its connections may break
}

// newLoad starts two instances. The first has no repeat window, which could hide a view that is sent again.
func newLoad(t *testing.T, first, second settings) *load {
	// A zone where it is about noon, so that the day does not end.
	l := &load{t: t, zone: fmt.Sprintf("Etc/GMT%+d", time.Now().UTC().Hour()-12), acknowledged: map[write]bool{}}
	zone := settings{"TALLY_TIMEZONE": l.zone}
	l.instances[0] = &instance{Tally: serve(t, first, unlimited, zone, settings{"TALLY_REPEAT_WINDOW": "0"})}
	l.instances[1] = &instance{Tally: serve(t, second, unlimited, zone)}
	for _, in := range l.instances {
		in.run.Store(&run{url: in.URL})
	}
	return l
}

// around keeps readers coming from before a fault until both instances count again.
func (l *load) around(fault func()) {
	l.during(func() {
		l.awaitCounting()
		fault()
		l.awaitCounting()
	})
}

func (l *load) during(work func()) {
	ctx, stop := context.WithCancel(l.t.Context())
	var readers sync.WaitGroup
	defer readers.Wait()
	defer stop()
	for _, in := range l.instances {
		for range readersEach {
			readers.Go(func() {
				for ; ctx.Err() == nil && !l.t.Failed() && l.rounds.Load() < mostRounds; time.Sleep(pause) {
					if run := in.run.Load(); run != nil {
						l.visit(in, run, l.rounds.Add(1))
					}
				}
			})
		}
	}
	work()
}

func (l *load) visit(in *instance, run *run, round int64) {
	path, id := fmt.Sprintf("/%d/", round), fmt.Sprint("reader-", round)
	writes := []write{{Path: path}, {Path: path, Visitor: id}, {Path: path, Kind: "like"}, {Path: path, Kind: "like", Ticket: id}}
	turn := int(round) % (len(writes) + 1)
	if turn == len(writes) {
		a, err := read(run.url, path)
		l.judge(run, "a read", a, err)
		return
	}

	w := writes[turn]
	a, err := w.send(run.url)
	l.judge(run, w, a, err)
	acknowledged := err == nil && a.Status == http.StatusOK
	l.mu.Lock()
	l.acknowledged[w] = acknowledged
	l.mu.Unlock()
	if !acknowledged {
		in.refused.Add(1)
		return
	}
	in.counted.Add(1)
	if views, _ := a.Views.(float64); !a.Counted || int(views)+a.Reactions["like"] != 1 {
		l.t.Errorf("%+v: got %+v, want it counted as the page's first", w, a)
	}
}

func (l *load) judge(run *run, request any, a answer, err error) {
	switch {
	case err != nil && run.ending.Load():
	case err != nil:
		l.t.Errorf("%+v: %v", request, err)
	case a.Status != http.StatusOK && a.Status != http.StatusServiceUnavailable, a.Took > deadline:
		l.t.Errorf("%+v: got %+v, want 200 or 503 within %v", request, a, deadline)
	}
}

func (l *load) awaitCounting() {
	l.t.Helper()
	l.awaitMore("both instances to count", func(in *instance) int64 { return in.counted.Load() })
}

func (l *load) awaitRefusals() {
	l.t.Helper()
	l.awaitMore("both instances to refuse", func(in *instance) int64 { return in.refused.Load() })
}

// awaitMore waits for more answers of one sort, on each instance, than can be under way now.
func (l *load) awaitMore(what string, answers func(*instance) int64) {
	l.t.Helper()
	first, second := l.instances[0], l.instances[1]
	firstGoal, secondGoal := answers(first)+2*readersEach, answers(second)+2*readersEach
	testenv.Eventually(l.t, what, func() bool {
		if l.t.Failed() {
			l.t.FailNow()
		}
		return answers(first) >= firstGoal && answers(second) >= secondGoal
	})
}

// awaitRounds waits for some writes, however they end.
func (l *load) awaitRounds() {
	l.t.Helper()
	l.awaitMore("both instances to answer", func(in *instance) int64 { return in.counted.Load() + in.refused.Load() })
}
