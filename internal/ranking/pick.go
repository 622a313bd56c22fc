package ranking

import (
	"github.com/tally/tally/internal/ranking/titles"
	"github.com/tally/tally/internal/site"
	"github.com/tally/tally/store"
)

// picked is what a search has found.
type picked struct {
	entries []Entry
	shown   map[string]bool // the entries, and the pages that the offset skips
	unread  []*store.Ranked // the site has yet to be asked about these
	due     []*store.Ranked // and these are to be read again
	crowded bool            // pages that may be invented stand in the way
	final   bool            // the list may be reused
}

// pick takes the query's stretch of the pages that may be shown.
func (s search) pick(top []store.Ranked) picked {
	found, position := picked{shown: map[string]bool{}}, 0
	isFirst := firstOfItsKind()
	for i := 0; i < len(top) && position < s.query.Offset+s.query.Limit; i++ {
		page, reader := &top[i], s.readerOf(s.site, top[i])
		isNew := reader != nil && page.Title.Due.IsZero()
		switch {
		case reader == nil:
			page.Title = store.Title{}
		case isNew && !reader.MayRead(page.Path, page.Title):
			if s.query.Titled || !reader.IsMute() {
				found.crowded = true
				continue
			}
			isNew = false // reading it would tell nothing
		case isNew:
			found.crowded = found.crowded || s.givesUp()
		case s.now().After(page.Title.Due) && reader.MayRead(page.Path, page.Title):
			found.due = append(found.due, page)
		}
		if page.IsUnlisted() || (s.query.Titled && page.Title.Text == "" && !isNew) || !isFirst(page.Title) {
			continue
		}
		if !isNew {
			found.shown[page.Path] = true
		}
		if position++; position <= s.query.Offset {
			continue
		}
		if isNew {
			found.unread = append(found.unread, page)
			// It may be a draft, so it is shown unread only when the whole site is down.
			if s.query.Titled || found.crowded || !reader.Down() {
				continue
			}
		}
		found.entries = append(found.entries, s.entry(page, reader))
	}
	return found
}

// firstOfItsKind returns a test that fails a title if it has passed the same page under another name.
func firstOfItsKind() func(store.Title) bool {
	seen := map[string]bool{}
	return func(title store.Title) bool {
		if title.Link == "" {
			return true
		}
		identity := titles.Identity(title)
		isFirst := !seen[identity]
		seen[identity] = true
		return isFirst
	}
}

func (l *Lists) entry(page *store.Ranked, reader *titles.Reader) Entry {
	entry := Entry{Path: page.Path, Score: page.Score, Title: page.Title.Text}
	if entry.Title != "" {
		entry.URL = reader.Origin() + page.Title.Link
	}
	if l.config.Pages.HasSlugPath() || page.Record.NamedBySlug() {
		entry.Slug, _ = l.config.Pages.Slug(page.Path)
	}
	return entry
}

// readerOf returns nil for a page that has no address to be read at.
func (l *Lists) readerOf(site *site.Site, page store.Ranked) *titles.Reader {
	if !titles.CanAsk(page, l.config.Pages) {
		return nil
	}
	return l.readers[l.config.SourceOf(site, page.Path)]
}
