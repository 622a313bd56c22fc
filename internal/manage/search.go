package manage

import (
	"context"
	"net/url"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"
	"golang.org/x/text/unicode/norm"

	"github.com/tally/tally/internal/page"
	"github.com/tally/tally/store"
)

// search returns the pages that pass the query's filters. If there are any filters, it also says how many titles they could go by.
func (m Manager) search(ctx context.Context, overrides *page.Overrides, q TableQuery) ([]store.Entry, *TitleProgress, error) {
	if q.Search == "" && !q.Unranked {
		pages, err := m.numbers().Pages(ctx, nil)
		return pages, nil, err
	}
	all, err := m.pagesWithTitles(ctx)
	if err != nil {
		return nil, nil, err
	}
	var pages []store.Entry
	matches := m.matcher(overrides, q.Search)
	for _, page := range all {
		if matches(page) && (!q.Unranked || page.IsUnlisted() || m.keptOut(overrides, page.Path) != nil) {
			pages = append(pages, store.Entry{Path: page.Path, Record: page.Record})
		}
	}
	return pages, new(m.progressOf(all)), nil
}

// pagesWithTitles returns every page, by path. Its scans run together, so that Redis works on one while the reply to the other is decoded.
func (m Manager) pagesWithTitles(ctx context.Context) ([]store.Ranked, error) {
	var (
		scans   errgroup.Group
		entries []store.Entry
		titles  = map[string]store.Title{}
	)
	scans.Go(func() (err error) {
		entries, err = m.numbers().Pages(ctx, nil)
		return err
	})
	scans.Go(func() error {
		return m.numbers().ScanTitles(ctx, func(path string, title store.Title) { titles[path] = title })
	})
	err := scans.Wait()
	pages := make([]store.Ranked, len(entries))
	for i, entry := range entries {
		pages[i] = store.Ranked{Path: entry.Path, Record: entry.Record, Title: titles[entry.Path]}
	}
	return pages, err
}

// matcher returns a test for the pages that hold the text in their path or title, or that have it as their address.
func (m Manager) matcher(overrides *page.Overrides, text string) func(store.Ranked) bool {
	parts, addressed := []string{folded(text)}, ""
	if decoded, err := url.PathUnescape(text); err == nil {
		parts = append(parts, folded(decoded))
	}
	if address, isAddress := m.asAddress(text); isAddress {
		if name, err := m.Config.Pages.FromPath(address); err == nil {
			addressed = page.Family(overrides.Resolve(name))
		}
	}
	parts = slices.Compact(parts)
	holds := func(text string) bool {
		text = strings.ToLower(text)
		return slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(text, part) })
	}
	return func(p store.Ranked) bool {
		return holds(p.Path) || holds(p.Title.Text) || (addressed != "" && page.Family(p.Path) == addressed)
	}
}

func folded(text string) string { return strings.ToLower(norm.NFC.String(text)) }
