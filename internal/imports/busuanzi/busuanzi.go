// Package busuanzi reads a site's counts from Busuanzi, which has no export.
//
// Asking for a page's count presumably adds a view to it. So each answer is kept, in a file
// or by the dashboard, no page is asked for again, and that one view is taken off.
package busuanzi

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"slices"
	"time"

	"github.com/tally/tally/internal/imports/formats"
	"github.com/tally/tally/internal/page"
	"github.com/tally/tally/internal/site"
)

// DefaultPause is the polite time between two pages.
const DefaultPause = time.Second

// userAgent says who is asking, and why.
const userAgent = "Tally/1 (a site's owner importing its counts; +https://github.com/tally/tally)"

// Scraper reads counts from Busuanzi, or from a service that speaks its protocol, one page at a time.
type Scraper struct {
	Service      string        // the address that Busuanzi's script calls
	Pause        time.Duration // between pages; it doubles with each failure in a row
	ProgressFile string
	Site         *site.Site // if set, sitemaps are read from it alone
	Pages        *page.Namer
	OnProgress   func(done, total int) // before the first page is read, and after each
}

// Read returns the counts of the pages in a sitemap, which is an address or a file.
// Pages that have none are listed as skipped.
func (s *Scraper) Read(ctx context.Context, sitemap string) (*formats.Source, error) {
	if !isWebAddress(s.Service) {
		return nil, fmt.Errorf("the service's address must begin with http:// or https://, unlike %q", s.Service)
	}
	addresses, err := s.listPages(ctx, sitemap)
	if err != nil {
		return nil, err
	}
	readings, err := s.readAll(ctx, slices.DeleteFunc(slices.Clone(addresses), func(address string) bool { return !s.isPage(address) }))
	if err != nil {
		return nil, err
	}
	return s.sourceOf(addresses, readings), nil
}

// sourceOf takes the readings of some addresses, oldest first, and at most one of each.
func (s *Scraper) sourceOf(addresses []string, readings []reading) *formats.Source {
	source := &formats.Source{Format: formats.FormatBusuanzi, Pages: map[string]formats.Totals{}, Rows: len(addresses)}
	names := map[string]string{}
	for _, address := range addresses {
		if name, err := s.nameOf(address); err != nil {
			skip(source, address, formats.Remark{Code: "not_a_page", Text: err.Error(), Value: address})
		} else {
			names[address] = name
		}
	}
	hasTotals := false
	for _, reading := range readings {
		name, listed := names[reading.Page]
		if !listed {
			continue
		}
		if !hasTotals && reading.SiteViews > 0 { // later answers include our own reads
			hasTotals = true
			source.Site.Views = reading.SiteViews - 1
			source.Site.Visitors = min(reading.SiteVisitors, source.Site.Views)
		}
		if views := reading.PageViews - 1; views > 0 {
			source.Pages[name] = formats.Totals{Views: source.Pages[name].Views + views}
		} else {
			skip(source, reading.Page, formats.Remark{Code: "no_count", Text: "came back empty"})
		}
	}
	return source
}

func skip(source *formats.Source, address string, why formats.Remark) {
	source.SkippedRows++
	source.Skipped = append(source.Skipped, formats.Skipped{Where: address, Remark: why})
}

func (s *Scraper) isPage(address string) bool {
	_, err := s.nameOf(address)
	return err == nil
}

func (s *Scraper) nameOf(address string) (string, error) {
	if !isWebAddress(address) {
		return "", errNotWeb
	}
	return s.Pages.FromPath(address)
}

// readAll asks for the pages that the progress file lacks, and returns all that it then holds, oldest first.
func (s *Scraper) readAll(ctx context.Context, pages []string) ([]reading, error) {
	file, err := os.OpenFile(s.ProgressFile, os.O_RDWR|os.O_CREATE, 0o600)
	if err != nil {
		return nil, fmt.Errorf("run this in a folder where it can keep its progress: %w", err)
	}
	defer file.Close()
	readings, read, err := readProgress(file, s.Service)
	if err != nil {
		return nil, fmt.Errorf("reading %s: %w", s.ProgressFile, err)
	}

	unread := slices.DeleteFunc(slices.Clone(pages), func(page string) bool { return read[page] })
	done := len(pages) - len(unread)
	s.OnProgress(done, len(pages))
	var pause time.Duration
	for _, page := range unread {
		answer, err := s.askPatiently(ctx, page, pause)
		if err != nil {
			return nil, fmt.Errorf("stopped after %d of %d pages; run the same command to go on from there: %w", done, len(pages), err)
		}
		r := reading{s.Service, page, answer}
		if err := json.NewEncoder(file).Encode(r); err != nil {
			return nil, err
		}
		readings = append(readings, r)
		done, pause = done+1, s.Pause
		s.OnProgress(done, len(pages))
	}
	return readings, nil
}
