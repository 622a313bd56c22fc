package imports

import (
	"maps"
	"slices"
	"strings"

	"github.com/tally/tally/internal/imports/formats"
	"github.com/tally/tally/internal/refusal"
	"github.com/tally/tally/store"
	"github.com/tally/tally/store/record"
)

// sharesOf returns what the source gives each of its pages and the site itself, and sums it up.
func sharesOf(source *formats.Source, pages map[string]formats.Totals) ([]store.Entry, Summary, error) {
	sum := Summary{Format: source.Format, Rows: source.Rows, SkippedRows: source.SkippedRows}
	shares := make([]store.Entry, 0, len(pages)+1)
	for _, path := range slices.Sorted(maps.Keys(pages)) {
		counts := pages[path]
		share := record.Imported(counts.Views, counts.Visitors)
		maps.Copy(share, counts.Reactions)
		if given := share.Record(); given != "" {
			shares = append(shares, store.Entry{Path: path, Record: given})
		}
		sum.PageViews += counts.Views
		sum.Visitors = max(sum.Visitors, counts.Visitors)
		for _, count := range counts.Reactions {
			sum.Reactions += count
		}
	}
	sum.Pages = len(shares)
	sum.ExtraViews = max(0, source.Site.Views-sum.PageViews)
	if source.Site.Visitors > 0 {
		sum.Visitors = source.Site.Visitors
	} else {
		sum.VisitorsAreLowerBound = sum.Visitors > 0
	}

	site := record.Imported(sum.ExtraViews, sum.Visitors).OnNoPage()
	if given := site.Record(); given != "" {
		shares = append(shares, store.Entry{Path: store.SiteEntry, Record: given})
	}
	if len(shares) == 0 && !source.HostsUndecided {
		return nil, sum, refusal.Mistake("the source holds no counts to import")
	}
	if total := max(sum.PageViews+sum.ExtraViews, sum.Visitors, sum.Reactions); total > record.MaxCount {
		return nil, sum, refusal.Mistake("the source adds up to %d, and Tally takes at most %d: check that its columns hold counts",
			total, int64(record.MaxCount))
	}
	return shares, sum, nil
}

// differences lists the writes that turn the old shares into the next. An empty record withdraws a share.
func differences(old, next []store.Entry) (writes []store.Entry) {
	left := make(map[string]record.Record, len(old))
	for _, share := range old {
		left[share.Path] = share.Record
	}
	for _, share := range next {
		if left[share.Path] != share.Record {
			writes = append(writes, share)
		}
		delete(left, share.Path)
	}
	for _, share := range old {
		if _, missing := left[share.Path]; missing {
			writes = append(writes, store.Entry{Path: share.Path})
		}
	}
	return writes
}

// isPartOf reports whether each of some shares is among all, which are in order of path.
func isPartOf(some, all []store.Entry) bool {
	return !slices.ContainsFunc(some, func(share store.Entry) bool {
		i, found := slices.BinarySearchFunc(all, share.Path, func(other store.Entry, path string) int { return strings.Compare(other.Path, path) })
		return !found || all[i] != share
	})
}
