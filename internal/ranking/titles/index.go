package titles

import (
	"context"
	"time"

	"github.com/tally/tally/store"
)

// How long each part of the index is reused.
const (
	keepLinks   = 2 * time.Minute // a new post shows here first
	keepSitemap = 30 * time.Minute
	keepTitles  = 10 * time.Minute
)

// index is the pages that are known to be real. Only a site with signs of invented pages needs it, so only then is it loaded.
type index struct {
	links   pageSet // of the home page
	sitemap pageSet
	titled  pageSet // in Redis
}

// names reports whether the site itself named a page, when it was last asked.
func (x *index) names(name string) bool { return x.links.has(name) || x.sitemap.has(name) }

// Known returns a test for the pages that the site names, or that have a title already.
// It waits for those that are out of date until ctx ends, and reports whether all have arrived.
func (r *Reader) Known(ctx context.Context) (isKnown func(name string) bool, isWhole bool) {
	titled := r.index.titled.refresh(ctx, r.now, keepTitles, r.listTitled)
	isWhole = r.refreshNames(ctx)
	return func(name string) bool { return r.index.names(name) || r.index.titled.has(name) }, arrives(ctx, titled) && isWhole
}

func (r *Reader) refreshNames(ctx context.Context) (isWhole bool) {
	links := r.index.links.refresh(ctx, r.now, keepLinks, r.listLinks)
	sitemap := r.index.sitemap.refresh(ctx, r.now, keepSitemap, r.listSitemap)
	return arrives(ctx, links) && arrives(ctx, sitemap)
}

func (r *Reader) listTitled(ctx context.Context, add func(name string)) error {
	names, err := r.numbers.PathsByTitle(ctx, func(title store.Title) bool { return title.Text != "" })
	for name := range names {
		add(name)
	}
	return err
}

// arrives waits for done until ctx ends. If both have happened, done wins.
func arrives(ctx context.Context, done <-chan struct{}) bool {
	select {
	case <-done:
	case <-ctx.Done():
	}
	select {
	case <-done:
		return true
	default:
		return false
	}
}
