package backup

import (
	"context"
	"fmt"
	"maps"
	"slices"
)

// lossesSince lists, in words, the counts that an older backup has and b lacks.
// Fewer reactions are no loss, since readers take them back. Nor are fewer visitors, which are estimates.
func (b *Backup) lossesSince(ctx context.Context, older *Backup) ([]string, error) {
	sites := map[string]*SiteSummary{}
	for _, site := range b.Sites {
		sites[site.Name] = site
	}
	before, err := older.pagesAsNamedIn(ctx, sites)
	if err != nil {
		return nil, err
	}
	after, err := b.pagesAsNamedIn(ctx, sites)
	if err != nil {
		return nil, err
	}

	var ofSites, ofPages []string
	for _, old := range older.Sites {
		site := sites[old.Name]
		if site == nil {
			ofSites = append(ofSites, fmt.Sprintf("site %q is missing; its views were %d", old.Name, old.Views))
			continue
		}
		if site.Views < old.Views {
			ofSites = append(ofSites, fmt.Sprintf("site %q: views fell from %d to %d", old.Name, old.Views, site.Views))
		}
		for _, path := range slices.Sorted(maps.Keys(before[old.Name])) {
			was := before[old.Name][path]
			if now, exists := after[old.Name][path]; now.views < was.views {
				ofPages = append(ofPages, fmt.Sprintf("%s of site %q: views fell from %d to %d", path, old.Name, was.views, now.views))
			} else if !exists && was.hasCounts {
				ofPages = append(ofPages, fmt.Sprintf("%s of site %q is missing, with its reactions or visitors", path, old.Name))
			}
		}
	}
	return append(ofSites, ofPages...), nil
}

type pageCounts struct {
	views     int64
	hasCounts bool
}

// pagesAsNamedIn returns the pages of the given sites, by site and path. Pages that a given site has merged are added up.
func (b *Backup) pagesAsNamedIn(ctx context.Context, sites map[string]*SiteSummary) (map[string]map[string]pageCounts, error) {
	pages := map[string]map[string]pageCounts{}
	var site *SiteSummary
	_, err := readLines(ctx, b.file, func(l *line) error {
		switch kind := l.kind(); {
		case kind == siteLine:
			site, pages[l.Site] = sites[l.Site], map[string]pageCounts{}
		case kind == pageLine && site != nil:
			path := site.overrides.Resolve(l.Page)
			sum := pages[site.Name][path]
			pages[site.Name][path] = pageCounts{sum.views + l.Figures["views"], sum.hasCounts || anyCount(l.Figures)}
		}
		return nil
	})
	return pages, err
}
