// Package titles asks a site what its pages are called, and whether they are real and public.
// Anyone can count an invented path, so a title never comes from a client.
package titles

import (
	"context"
	"sync"
	"time"

	"golang.org/x/time/rate"

	"github.com/tally/tally/internal/page"
	"github.com/tally/tally/internal/site"
	"github.com/tally/tally/store"
)

// What one instance may ask of one site.
const (
	concurrency    = 6
	burst          = 200 // pages
	pagesPerSecond = 5
	maxWaiting     = 300
)

// Reader reads one site's pages, and stores what it finds. A page stays new or due
// in Redis until then, so a read that never ends is made again by a later request.
type Reader struct {
	*examiner
	numbers   *store.Numbers
	pagePace  *rate.Limiter
	slots     chan struct{}
	budget    *budget
	index     index
	newcomers *newcomers

	mu   sync.Mutex
	jobs map[string]*Job
}

// Job is the reading of one page.
type Job struct {
	done  chan struct{}
	title store.Title
}

// Wait returns the title once it is stored, unless ctx ends first. A nil job never finishes.
// If the budget ran out before the page's turn, the title is the one that was known.
func (j *Job) Wait(ctx context.Context) (store.Title, bool) {
	if j == nil {
		<-ctx.Done()
	} else if arrives(ctx, j.done) {
		return j.title, true
	}
	return store.Title{}, false
}

// NewReader returns a reader for a site that has a URL.
func NewReader(s *site.Site, namer *page.Namer, numbers *store.Numbers, now func() time.Time) *Reader {
	return &Reader{
		examiner: newExaminer(newClient(s, namer, rate.Inf), now),
		numbers:  numbers, budget: newBudget(), newcomers: newNewcomers(),
		pagePace: rate.NewLimiter(pagesPerSecond, burst),
		slots:    make(chan struct{}, concurrency),
		jobs:     map[string]*Job{},
	}
}

// Start reads a page, unless that is under way already. It returns nil if too many are waiting.
// The read outlasts ctx, since other requests may wait for it too; each step has its own deadline.
func (r *Reader) Start(ctx context.Context, name string, known store.Title) *Job {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.jobs[name] == nil && len(r.jobs) < maxWaiting {
		r.jobs[name] = r.inTurn(func() store.Title {
			defer r.forget(name)
			return r.readAndStore(context.WithoutCancel(ctx), name, known)
		})
	}
	return r.jobs[name]
}

func (r *Reader) forget(name string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	delete(r.jobs, name)
}

// inTurn runs read in the background, once a slot is free.
func (r *Reader) inTurn(read func() store.Title) *Job {
	job := &Job{done: make(chan struct{})}
	go func() {
		r.slots <- struct{}{}
		job.title = read()
		if <-r.slots; len(r.slots) == 0 {
			r.http.CloseIdleConnections() // after a freeze they would look open, and be dead
		}
		close(job.done)
	}()
	return job
}

func (r *Reader) readAndStore(ctx context.Context, name string, known store.Title) store.Title {
	if !r.MayRead(name, known) {
		return known
	}
	time.Sleep(r.pagePace.Reserve().Delay())
	title := r.read(ctx, name, known)
	r.charge(name, known, title)
	_ = r.numbers.PutTitles(ctx, map[string]store.Title{name: title}) // the store logs a failure, and the page is read again
	if title.Text != "" && known.Text == "" {
		r.index.titled.expire()
	}
	return title
}

// Down reports whether the home page failed to load, or has not yet.
func (r *Reader) Down() bool {
	home, loaded := r.landmarks.GetIfPresent(r.homeLink())
	return !loaded || home.err != nil
}
