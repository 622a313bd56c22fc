package imports

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/tally/tally/internal/importer"
	"github.com/tally/tally/store"
)

// sharesOf returns what the source gives each page and the site itself, and sums it up.
func sharesOf(source *importer.Source) ([]store.Entry, Summary, error) {
	sum := Summary{Format: source.Format, Rows: source.Rows, SkippedRows: len(source.Skipped)}
	shares := make([]store.Entry, 0, len(source.Pages)+1)
	for _, path := range slices.Sorted(maps.Keys(source.Pages)) {
		counts := source.Pages[path]
		share := figuresOf(counts.Views, counts.Visitors)
		maps.Copy(share, counts.Reactions)
		if record := share.Record(); record != "" {
			shares = append(shares, store.Entry{Path: path, Record: record})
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

	site := figuresOf(sum.ExtraViews, sum.Visitors)
	site["views:extra"] = sum.ExtraViews
	if record := site.Record(); record != "" {
		shares = append(shares, store.Entry{Path: store.SiteEntry, Record: record})
	}
	if len(shares) == 0 {
		return nil, sum, errors.New("the source holds no counts to import")
	}
	if total := max(sum.PageViews+sum.ExtraViews, sum.Visitors, sum.Reactions); total > store.MaxCount {
		return nil, sum, fmt.Errorf("the source adds up to %d, and Tally takes at most %d: check that its columns hold counts",
			total, int64(store.MaxCount))
	}
	return shares, sum, nil
}

// figuresOf marks the visitors as carried, since they are in no HyperLogLog.
func figuresOf(views, visitors int64) store.Figures {
	return store.Figures{"views": views, "uniques": visitors, "uniques:carried": visitors}
}

// differences lists the writes that turn the old shares into the next. An empty record withdraws a share.
func differences(old, next []store.Entry) (writes []store.Entry) {
	left := make(map[string]store.Record, len(old))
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
