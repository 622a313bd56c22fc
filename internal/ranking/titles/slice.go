package titles

import (
	"context"
	"net/http"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/tally/tally/internal/page"
	"github.com/tally/tally/internal/site"
	"github.com/tally/tally/store"
)

const (
	sliceRequestsPerSecond = 10
	sliceTime              = 3 * time.Second
)

// CanAsk reports whether a page has an address at which a site could give its title.
func CanAsk(p store.Ranked, namer *page.Namer) bool {
	isBareSlug := p.Record.NamedBySlug() && !p.Record.NamedByPath() && !namer.HasSlugPath()
	return !isBareSlug && !IsHashRoute(p.Path)
}

// ReadSlice reads pages in order for a few seconds, for an owner who wants every title. Unlike a Reader it has no
// budget, leaves nothing running and stores nothing. mayGoOn is false if the site is down, or has asked for a rest.
func ReadSlice(ctx context.Context, s *site.Site, namer *page.Namer, names []string, now func() time.Time) (found map[string]store.Title, mayGoOn bool) {
	e := newExaminer(newClient(s, namer, sliceRequestsPerSecond), now)
	defer e.http.CloseIdleConnections()
	if home, err := e.landmark(ctx, e.homeLink()); err != nil || home.status == http.StatusForbidden {
		return nil, false
	}
	var (
		reading              errgroup.Group
		mu                   sync.Mutex
		hasAnswered, isTired atomic.Bool
	)
	reading.SetLimit(concurrency)
	found, end := map[string]store.Title{}, time.Now().Add(sliceTime)
	for _, name := range names {
		if isTired.Load() || time.Now().After(end) {
			break
		}
		reading.Go(func() error {
			if isTired.Load() {
				return nil
			}
			title, err := e.examine(ctx, name, store.Title{})
			if asksForRest(err) {
				isTired.Store(true)
			} else if title.IsRead() {
				hasAnswered.Store(true)
			}
			mu.Lock()
			defer mu.Unlock()
			found[name] = title
			return nil
		})
	}
	_ = reading.Wait() // a failure is in the page's title
	return found, hasAnswered.Load() && !isTired.Load()
}
