package titles

import (
	"context"
	"sync"
	"time"

	"github.com/maypok86/otter/v2"
	"golang.org/x/time/rate"

	"github.com/tally/tally/store"
)

const (
	maxNewcomers = 10_000
	keepAnswer   = 10 * time.Minute
)

// newcomers are the pages that a full site has been asked to take. None of this is stored in Redis, since most are invented.
type newcomers struct {
	// Readers keep coming to a real page, so a script that names each of its pages once cannot spend again.
	first, again *rate.Limiter

	mu    sync.Mutex
	pages *otter.Cache[uint64, newcomer]
}

type newcomer struct {
	job     *Job // nil if the budget did not allow a read
	expires time.Time
}

func newNewcomers() *newcomers {
	return &newcomers{
		first: hourly(7, 15), again: hourly(7, 15),
		pages: otter.Must(&otter.Options[uint64, newcomer]{MaximumSize: maxNewcomers}),
	}
}

// Has reports whether the site names a page, or gives it a title of its own. It waits for the site until ctx ends.
func (r *Reader) Has(ctx context.Context, name string) bool {
	if r.index.names(name) {
		return true
	}
	if job := r.readNewcomer(ctx, name); job != nil {
		if title, _ := job.Wait(ctx); title.Text != "" {
			return true
		}
	}
	r.refreshNames(ctx)
	return r.index.names(name)
}

// readNewcomer returns a recent read of the page, or starts one. It returns nil if the budget is spent.
func (r *Reader) readNewcomer(ctx context.Context, name string) *Job {
	n, now := r.newcomers, r.now()
	n.mu.Lock()
	defer n.mu.Unlock()
	known, isRepeat := n.pages.GetIfPresent(hashOf(name))
	if now.Before(known.expires) {
		return known.job
	}
	if !n.first.AllowN(now, 1) && (!isRepeat || !n.again.AllowN(now, 1)) {
		n.pages.Set(hashOf(name), newcomer{})
		return nil
	}
	job := r.inTurn(func() store.Title { return r.read(context.WithoutCancel(ctx), name, store.Title{}) })
	n.pages.Set(hashOf(name), newcomer{job, now.Add(keepAnswer)})
	return job
}
