package ranking

import (
	"github.com/tally/tally/internal/site"
	"github.com/tally/tally/store"
)

// SeekTitle starts to read a page that is new or due. It does not wait for the site,
// so the read may never end; a list that needs the page then reads it itself.
func (l *Lists) SeekTitle(site *site.Site, page store.Ranked) {
	if reader := l.readerOf(site, page); reader != nil && l.now().After(page.Title.Due) {
		reader.Start(page.Path, page.Title)
	}
}
