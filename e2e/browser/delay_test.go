package browser

import (
	"maps"
	"net/http"
	"net/http/httptest"
	"slices"
	"sync"
	"testing"

	"github.com/tally/tally/internal/testenv"
)

// A fate is what becomes of an answer on its way to the browser.
type fate int

const (
	delivered fate = iota
	cutOff
	replacedByError
)

// lateAnswers lets requests through to Tally at once, and holds its answers until the test decides their fate.
type lateAnswers struct {
	t *testing.T

	mu    sync.Mutex
	held  []chan fate
	ended bool
}

func (a *api) delayAnswers(routes ...string) *lateAnswers {
	late := &lateAnswers{t: a.t}
	a.t.Cleanup(late.end)
	a.answerWith(func(w http.ResponseWriter, r *http.Request) {
		answer := httptest.NewRecorder()
		a.proxy.ServeHTTP(answer, r.WithContext(a.t.Context())) // it arrives even if the page has closed
		decided := delivered
		if slices.Contains(routes, r.URL.Path) {
			decided = <-late.hold()
		}
		switch decided {
		case cutOff:
			panic(http.ErrAbortHandler)
		case replacedByError:
			unavailable(w, r)
		case delivered:
			maps.Copy(w.Header(), answer.Header())
			w.WriteHeader(answer.Code)
			_, _ = answer.Body.WriteTo(w)
		}
	})
	return late
}

func (l *lateAnswers) hold() <-chan fate {
	l.mu.Lock()
	defer l.mu.Unlock()
	decided := make(chan fate, 1)
	if l.ended {
		decided <- delivered
	} else {
		l.held = append(l.held, decided)
	}
	return decided
}

func (l *lateAnswers) count() int {
	l.mu.Lock()
	defer l.mu.Unlock()
	return len(l.held)
}

func (l *lateAnswers) await(answers int) {
	l.t.Helper()
	testenv.Eventually(l.t, "a request", func() bool { return l.count() >= answers })
}

// decide ends the wait of one answer, if any is held. Any number picks one.
func (l *lateAnswers) decide(number int, decided fate) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if len(l.held) > 0 {
		i := number % len(l.held)
		l.held[i] <- decided
		l.held = slices.Delete(l.held, i, i+1)
	}
}

// end delivers the held answers, and holds no more.
func (l *lateAnswers) end() {
	l.mu.Lock()
	defer l.mu.Unlock()
	for _, decided := range l.held {
		decided <- delivered
	}
	l.held, l.ended = nil, true
}
