package ranking

import (
	"context"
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
)

// read makes a list. It is not final if some of the pages were still being read from the site.
func (l *Lists) read(ctx context.Context, site *site.Site, query Query) (entries []Entry, final bool, err error) {
	if query.Titled && site.URL == nil && l.config.Sample == nil {
		return nil, true, nil
	}
	ctx, cancel := context.WithTimeout(ctx, titleWait)
	defer cancel()
	wanted := query.Ranking(site, l.config.Reactions)
	for depth := query.Offset + query.Limit + spare; ; depth = min(4*depth, maxDepth) {
		top, err := l.store.Site(site.Name).Top(ctx, wanted, depth)
		if err != nil {
			return entries, false, unlessOutOfTime(ctx, err)
		}
		var unread, due []*store.Ranked
		entries, unread, due = l.pick(site, query, top)
		for late := false; len(unread) > 0 && !late; late = ctx.Err() != nil {
			l.readTitles(ctx, site, unread)
			entries, unread, due = l.pick(site, query, top)
		}
		if len(unread) > 0 || len(entries) == query.Limit || len(top) < depth || depth == maxDepth {
			// These are for the next list, but cannot wait for it: the instance may be frozen once it has answered.
			l.readTitles(ctx, site, due)
			return entries, len(unread) == 0, nil
		}
	}
}

// unlessOutOfTime lets a list that the site made late go out as it is. Redis's own deadline is the shorter.
func unlessOutOfTime(ctx context.Context, err error) error {
	if deadline, _ := ctx.Deadline(); time.Now().Before(deadline) {
		return err
	}
	return nil
}

// pick takes the query's stretch of the pages that may be shown. It also returns those in
// that stretch that the site has yet to be asked about, and those up to its end that are due to be read again.
func (l *Lists) pick(site *site.Site, query Query, top []store.Ranked) (entries []Entry, unread, due []*store.Ranked) {
	position := 0
	for i := 0; i < len(top) && position < query.Offset+query.Limit; i++ {
		page, reader := &top[i], l.readerOf(site, top[i])
		isNew := reader != nil && page.Title.Due.IsZero()
		if reader == nil {
			page.Title = store.Title{}
		} else if !isNew && l.now().After(page.Title.Due) {
			due = append(due, page)
		}
		if page.IsUnlisted() || (query.Titled && page.Title.Text == "" && !isNew) {
			continue
		}
		if position++; position <= query.Offset {
			continue
		}
		if isNew {
			unread = append(unread, page)
			// It may be a draft, so it is shown unread only when the whole site is down.
			if query.Titled || !reader.Down() {
				continue
			}
		}
		entries = append(entries, l.entry(page, reader))
	}
	return entries, unread, due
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
	if page.Record.NamedBySlug() && !page.Record.NamedByPath() && !l.config.Pages.HasSlugPath() {
		return nil
	}
	return l.readers[l.config.SourceOf(site, page.Path)]
}

// readTitles fills in the titles that arrive before ctx ends.
func (l *Lists) readTitles(ctx context.Context, site *site.Site, pages []*store.Ranked) {
	jobs := make([]*titles.Job, len(pages))
	for i, page := range pages {
		jobs[i] = l.readerOf(site, *page).Start(page.Path, page.Title)
	}
	for i, job := range jobs {
		if title, ok := job.Wait(ctx); ok {
			pages[i].Title = title
		}
	}
}
