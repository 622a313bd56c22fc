package imports

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"github.com/tally/tally/internal/imports/formats"
	"github.com/tally/tally/internal/page"
	"github.com/tally/tally/store"
)

// respelled returns a source's pages under the spellings that the site has, so that an import splits no page
// between /a/ and /a.html. Of twins that are new to the site, the one with the most views gives the name.
func respelled(ctx context.Context, numbers *store.Numbers, pages map[string]formats.Totals) (map[string]formats.Totals, error) {
	paths := slices.SortedFunc(maps.Keys(pages), func(a, b string) int {
		return cmp.Or(cmp.Compare(pages[b].Views, pages[a].Views), cmp.Compare(a, b))
	})
	joined, newNames := make(map[string]formats.Totals, len(pages)), map[string]string{}
	for paths := range slices.Chunk(paths, 1000) {
		stored, err := numbers.Spelled(ctx, paths)
		if err != nil {
			return nil, err
		}
		for i, entry := range stored {
			name := entry.Path
			if family := page.Family(name); entry.Record == "" && numbers.JoinsTwins() {
				name = cmp.Or(newNames[family], name)
				newNames[family] = name
			}
			joined[name] = joined[name].Plus(pages[paths[i]])
		}
	}
	return joined, nil
}
