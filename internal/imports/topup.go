package imports

import (
	"context"
	"maps"
	"slices"

	"github.com/tally/tally/internal/page"
	"github.com/tally/tally/store"
	"github.com/tally/tally/store/record"
)

// toppedUp returns an import's previous shares, plus as much of the offered ones as the site's numbers fall short of.
func toppedUp(ctx context.Context, numbers *store.Numbers, overrides *page.Overrides, previous, offered []store.Entry) ([]store.Entry, error) {
	names := store.PathsOf(offered)
	for i, name := range names {
		names[i] = overrides.Resolve(name)
	}
	stored, err := numbers.Records(ctx, names)
	if err != nil {
		return nil, err
	}
	shares := make(map[string]record.Record, len(offered))
	for _, share := range previous {
		shares[share.Path] = share.Record
	}
	used := map[string]record.Record{} // of the stored numbers, by earlier shares: pages that were merged have several
	var usedViews int64
	for i, share := range offered {
		held := shown(stored[i]).Add(used[names[i]].Figures(), -1)
		if share.Path == store.SiteEntry { // it comes last, and its views are those of no page
			held[record.Views] -= usedViews
		}
		lacking, covered := shown(share.Record), record.Figures{}
		for figure, count := range lacking {
			covered[figure] = min(count, max(held[figure], 0))
		}
		used[names[i]], usedViews = used[names[i]].Figures().Add(covered, 1).Record(), usedViews+covered[record.Views]
		if lacking.Add(covered, -1).WithoutSketch(); share.Path == store.SiteEntry {
			lacking.OnNoPage()
		}
		if sum := lacking.Add(shares[share.Path].Figures(), 1).Record(); sum != "" {
			shares[share.Path] = sum
		}
	}
	entries := make([]store.Entry, 0, len(shares))
	for _, path := range slices.Sorted(maps.Keys(shares)) {
		entries = append(entries, store.Entry{Path: path, Record: shares[path]})
	}
	return entries, nil
}
