// Package titles asks a site what its pages are called, and whether they are real and public.
// Anyone can count an invented path, so a title never comes from a client.
package titles

import (
	"context"
	"net/http"
	"sync"
	"time"

	"github.com/maypok86/otter/v2"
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
	site      *site.Site
	numbers   *store.Numbers
	now       func() time.Time
	client    *http.Client
	pace      *rate.Limiter
	slots     chan struct{}
	landmarks *otter.Cache[string, landmark]
	namer     *page.Namer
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
		site: s, namer: namer, numbers: numbers, now: now,
		budget: newBudget(), newcomers: newNewcomers(),
		client: newClient(s),
		pace:   rate.NewLimiter(pagesPerSecond, burst),
		slots:  make(chan struct{}, concurrency),
		jobs:   map[string]*Job{},
		landmarks: otter.Must(&otter.Options[string, landmark]{
			MaximumSize:      500,
			ExpiryCalculator: otter.ExpiryWriting[string, landmark](time.Minute),
		}),
	}
}

// Origin is what goes before a title's link.
func (r *Reader) Origin() string { return r.site.URL.Scheme + "://" + r.site.URL.Host }

// Start reads a page, unless that is under way already. It returns nil if too many are waiting.
// The read outlasts ctx, since other requests may wait for it too; each step has its own deadline.
func (r *Reader) Start(ctx context.Context, name string, known store.Title) *Job {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.jobs[name] == nil && len(r.jobs) < maxWaiting {
		r.jobs[name] = &Job{done: make(chan struct{}), title: known}
		go r.run(context.WithoutCancel(ctx), r.jobs[name], name, known)
	}
	return r.jobs[name]
}

func (r *Reader) run(ctx context.Context, job *Job, name string, known store.Title) {
	r.slots <- struct{}{}
	mayRead := r.MayRead(name, known)
	if mayRead {
		time.Sleep(r.pace.Reserve().Delay())
		job.title = r.read(ctx, name, known)
		r.charge(name, known, job.title)
	}
	<-r.slots
	if mayRead {
		_ = r.numbers.PutTitles(ctx, map[string]store.Title{name: job.title}) // the store logs a failure, and the page is read again
	}
	if job.title.Text != "" && known.Text == "" {
		r.index.titled.expire()
	}

	r.mu.Lock()
	defer r.mu.Unlock()
	delete(r.jobs, name)
	if len(r.jobs) == 0 {
		r.client.CloseIdleConnections() // after a freeze they would look open, and be dead
	}
	close(job.done)
}

// Down reports whether the home page failed to load, or has not yet.
func (r *Reader) Down() bool {
	home, loaded := r.landmarks.GetIfPresent(r.homeLink())
	return !loaded || home.err != nil
}

// landmark is a page that others are compared with. A failure is kept too, to spare a site that is down.
type landmark struct {
	page fetched
	err  error
}

func (r *Reader) homeLink() string { return page.URL("", r.site.Home) }

func (r *Reader) landmark(ctx context.Context, link string) (fetched, error) {
	found, _ := r.landmarks.Get(ctx, link, otter.LoaderFunc[string, landmark](func(ctx context.Context, link string) (landmark, error) {
		got, err := r.fetch(ctx, r.Origin()+link)
		return landmark{got, err}, nil
	}))
	return found.page, found.err
}
