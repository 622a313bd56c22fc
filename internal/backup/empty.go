package backup

import (
	"context"
	"errors"
	"slices"

	"github.com/tally/tally/store"
	"github.com/tally/tally/store/record"
)

// errFound ends a scan early.
var errFound = errors.New("a page has counts")

// HasCounts reports whether any of the sites has a view, a visitor or a reaction. Overrides and a secret are not counts.
func HasCounts(ctx context.Context, in *store.Store, sites []string) (bool, error) {
	for _, name := range sites {
		if has, err := siteHasCounts(ctx, in.Site(name)); has || err != nil {
			return has, err
		}
	}
	return false, nil
}

func siteHasCounts(ctx context.Context, site *store.Numbers) (bool, error) {
	totals, err := site.Records(ctx, []string{store.SiteEntry})
	if err != nil {
		return false, err
	}
	if anyCount(totals[0].Figures()) {
		return true, nil
	}
	// The owner may have set the site's totals to 0 while its pages have counts.
	_, err = site.ScanPages(ctx, func(pages []store.Entry) error {
		if slices.ContainsFunc(pages, func(page store.Entry) bool { return anyCount(page.Record.Figures()) }) {
			return errFound
		}
		return nil
	})
	if errors.Is(err, errFound) {
		return true, nil
	}
	return false, err
}

func anyCount(figures record.Figures) bool { return figures.Sum(record.IsShown) > 0 }
