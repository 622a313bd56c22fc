package ranking

import (
	"context"

	"github.com/tally/tally/internal/site"
	"github.com/tally/tally/store"
)

// SeekTitle starts to read a page that is new or due. It does not wait for the site,
// so the read may never end; a list that needs the page then reads it itself.
func (l *Lists) SeekTitle(ctx context.Context, site *site.Site, page store.Ranked) {
	if reader := l.readerOf(site, page); reader != nil && l.now().After(page.Title.Due) {
		reader.Start(ctx, page.Path, page.Title)
	}
}

// SiteHas reports whether the site really has a page. It says no if it cannot find out within two seconds.
func (l *Lists) SiteHas(ctx context.Context, site *site.Site, path string) bool {
	ctx, cancel := context.WithTimeout(ctx, titleWait)
	defer cancel()
	reader := l.readerOf(site, store.Ranked{Path: path})
	return reader != nil && reader.Has(ctx, path)
}
