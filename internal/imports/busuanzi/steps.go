package busuanzi

import (
	"bytes"
	"context"
	"encoding/json"
	"net/url"

	"github.com/tally/tally/internal/imports/formats"
	"github.com/tally/tally/internal/refusal"
	"github.com/tally/tally/store/record"
)

// These are the steps of Read, for a caller who keeps the answers itself. Any instance can take any step.

// maxSteps is how many pages can be read in steps, which takes an hour and a half. Their answers fit any host's upload.
const maxSteps = 5000

var errTooMany = refusal.Mistake("there are more than %d pages: read them with the command tally import --busuanzi", maxSteps)

// List returns the addresses in a sitemap of the Site. Of the sitemap's address, only the path and the query are used.
func (s *Scraper) List(ctx context.Context, sitemap string) ([]string, error) {
	if s.Site.URL == nil {
		return nil, refusal.Mistake("the site has no address to read a sitemap from: set TALLY_SITE_URL")
	}
	given, err := url.Parse(sitemap)
	if err != nil || given.Opaque != "" || (given.Host != "" && !s.Site.Has(given.Hostname())) {
		return nil, refusal.Mistake("the sitemap must be on your own site: give its path, such as /sitemap.xml")
	}
	location := s.Site.URL.JoinPath("/").ResolveReference(&url.URL{Path: given.Path, RawPath: given.RawPath, RawQuery: given.RawQuery})
	addresses, err := s.listPages(ctx, location.String())
	if err != nil {
		return nil, refusal.Mistake("%v", err)
	}
	if len(addresses) > maxSteps {
		return nil, errTooMany
	}
	return addresses, nil
}

// Ask waits, longer for each failure in a row, and asks once about an address. One that names no page has no counts.
func (s *Scraper) Ask(ctx context.Context, address string, failures int) (Answer, error) {
	if failures < 0 || failures >= Tries {
		return Answer{}, refusal.Mistake("failures must be from 0 to %d", Tries-1)
	}
	if !s.isPage(address) {
		return Answer{}, nil
	}
	return s.askAfter(ctx, address, s.Pause<<failures)
}

// Collect reads a line of JSON for each Answer, with its address as "page", oldest first. The progress file has such lines.
func (s *Scraper) Collect(answers []byte) (*formats.Source, error) {
	var addresses []string
	var readings []reading
	seen := map[string]bool{}
	for line := range bytes.Lines(answers) {
		var r reading
		if err := json.Unmarshal(line, &r); err != nil || r.Page == "" || max(r.PageViews, r.SiteViews) > record.MaxCount || r.SiteVisitors < 0 {
			return nil, refusal.Mistake("%.80q is not an answer of Busuanzi's, with its page", line)
		}
		if len(addresses) == maxSteps {
			return nil, errTooMany
		}
		if !seen[r.Page] {
			seen[r.Page], addresses, readings = true, append(addresses, r.Page), append(readings, r)
		}
	}
	return s.sourceOf(addresses, readings), nil
}
