package ranking

import (
	"context"
	"slices"
	"time"

	"github.com/tally/tally/internal/ranking/titles"
	"github.com/tally/tally/internal/site"
	"github.com/tally/tally/store"
)

const (
	// titleWait keeps a list within two seconds, however slow the site.
	titleWait = 1700 * time.Millisecond
	// spare pages are fetched with a list, in case some of it must stay out.
	spare = 15
	// maxDepth is how far down a ranking the search for pages to show goes.
	maxDepth = 12_000
	// firstBatch is how many pages are read before a look at whether they were invented.
	firstBatch = 12
)

// search is one way of looking for a query's pages.
type search struct {
	*Lists
	site    *site.Site
	query   Query
	ranking store.Ranking
	// wary gives up at an unread page if the site has lately lacked several that it was asked about.
	wary bool
}

// read makes a list.
func (l *Lists) read(ctx context.Context, site *site.Site, query Query) (picked, error) {
	if query.Titled && site.URL == nil && l.config.Sample == nil {
		return picked{final: true}, nil
	}
	ctx, cancel := context.WithTimeout(ctx, titleWait)
	defer cancel()
	reader := l.readers[site]
	s := search{l, site, query, query.Ranking(site, l.config.Reactions), reader != nil}
	found, err := s.run(ctx)
	s.wary = false
	if err == nil && found.crowded && reader != nil {
		found, err = s.sift(ctx, reader, found)
	}
	// These are for the next list, but cannot wait for it: the instance may be frozen once it has answered.
	s.readTitles(ctx, longestDue(found.due))
	return found, err
}

// run goes down the ranking until the list is full, and reads the pages that are new.
func (s search) run(ctx context.Context) (found picked, _ error) {
	batch := firstBatch
	for depth := s.query.Offset + s.query.Limit + spare; ; depth = min(4*depth, maxDepth) {
		top, err := s.store.Site(s.site.Name).Top(ctx, s.ranking, depth)
		if err != nil {
			return found, unlessOutOfTime(ctx, err)
		}
		for found = s.pick(top); len(found.unread) > 0 && !found.crowded && ctx.Err() == nil; found = s.pick(top) {
			s.readTitles(ctx, found.unread[:min(batch, len(found.unread))])
			batch = min(2*batch, maxLimit)
		}
		switch {
		case found.crowded || len(found.unread) > 0:
			return found, nil
		case len(found.entries) == s.query.Limit || len(top) < depth:
			found.final = true
			return found, nil
		case depth == maxDepth:
			found.final, found.crowded = true, true
			return found, nil
		}
	}
}

func (s search) givesUp() bool { return s.wary && s.readers[s.site].IsWary() }

// unlessOutOfTime lets a list that the site made late go out as it is. Redis's own deadline is the shorter.
func unlessOutOfTime(ctx context.Context, err error) error {
	if deadline, _ := ctx.Deadline(); time.Now().Before(deadline) {
		return err
	}
	return nil
}

// longestDue gives each page its turn, where the budget does not stretch to all.
func longestDue(pages []*store.Ranked) []*store.Ranked {
	slices.SortFunc(pages, func(a, b *store.Ranked) int { return a.Title.Due.Compare(b.Title.Due) })
	return pages[:min(len(pages), maxLimit)]
}

// readTitles fills in the titles that arrive before ctx ends.
func (s search) readTitles(ctx context.Context, pages []*store.Ranked) {
	jobs := make([]*titles.Job, len(pages))
	for i, page := range pages {
		jobs[i] = s.readerOf(s.site, *page).Start(ctx, page.Path, page.Title)
	}
	for i, job := range jobs {
		if title, ok := job.Wait(ctx); ok {
			pages[i].Title = title
		}
		if s.givesUp() {
			return
		}
	}
}
