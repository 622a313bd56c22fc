package store

import (
	"context"
	"maps"
	"slices"

	"github.com/tally/tally/store/record"
)

// A page moves or goes with all its days in one edit, so that an interruption leaves none in halves.
// An edit takes this many pages times days, which holds Redis for about 20 ms.
const (
	cellsPerEdit = 5000
	cellsPerPage = 100 // merging two HyperLogLogs is as slow as so many days
)

// MoveMerged moves all that is stored under names that the overrides now send elsewhere. It is safe to repeat.
// Tickets and imports' shares stay under the old names, where the overrides still find them.
func (n *Numbers) MoveMerged(ctx context.Context) error {
	overrides, err := n.Overrides(ctx)
	if err != nil {
		return err
	}
	paths, err := n.Paths(ctx, func(path string) bool { return overrides.Resolve(path) != path })
	if err != nil {
		return err
	}
	return n.movePages(ctx, paths, false)
}

// MoveMergedPage is MoveMerged for one page and its former names, which needs no list of all pages.
func (n *Numbers) MoveMergedPage(ctx context.Context, path string) error {
	overrides, err := n.Overrides(ctx)
	if err != nil {
		return err
	}
	return n.movePages(ctx, append(overrides.FormerNames(path), path), false)
}

// movePages moves pages to their present names. toAddresses means that those are the site's own addresses.
func (n *Numbers) movePages(ctx context.Context, paths []string, toAddresses bool) error {
	return n.editWithDays(ctx, paths, func(e *edit, paths []string, cellsOf cellFinder) error {
		sources := slices.DeleteFunc(slices.Clone(paths), func(path string) bool { return e.before(path) == "" || e.resolve(path) == path })
		if len(sources) == 0 {
			return nil
		}
		if err := e.moveRecords(ctx, sources, toAddresses); err != nil {
			return err
		}
		e.dropKeysOf(sources)
		// What the backlog holds of a page goes to its present name by itself.
		rankings, err := n.foldedScoresOf(ctx, cellsOf(sources))
		for _, ranking := range rankings {
			moves := map[string]int64{}
			for member, score := range ranking.Scores {
				moves[member] -= score
				moves[renamed(member, e.resolve)] += score
			}
			e.changeScores(ranking.DayTotal, 0, moves)
		}
		return err
	})
}

func (e *edit) moveRecords(ctx context.Context, sources []string, toAddresses bool) error {
	groups := map[string][]string{} // each target, and then its sources
	for _, path := range sources {
		if target := e.resolve(path); groups[target] == nil {
			groups[target] = []string{target, path}
		} else {
			groups[target] = append(groups[target], path)
		}
	}
	all := slices.Collect(maps.Values(groups))
	counted, err := e.numbers.countVisitors(ctx, all)
	for i, visitors := range counted {
		target, sources := e.record(all[i][0]), all[i][1:]
		mostVisitors := target[record.Uniques]
		for _, path := range sources {
			mostVisitors = max(mostVisitors, e.record(path)[record.Uniques])
			target.Absorb(e.record(path), toAddresses)
			clear(e.record(path))
		}
		if visitors > 0 { // a visitor of both counts once
			target.Recount(visitors, mostVisitors)
			e.do("PFMERGE", e.numbers.keys.visitors(all[i][0]), mapped(sources, e.numbers.keys.visitors)...)
		}
	}
	return err
}

// cellFinder returns all that some pages have in the days' rankings.
type cellFinder func(paths []string) []dayCells

// editWithDays edits any number of pages, a few at a time.
func (n *Numbers) editWithDays(ctx context.Context, paths []string, plan func(e *edit, paths []string, cellsOf cellFinder) error) error {
	days, err := n.DayTotals(ctx, n.store.keptDays())
	if err != nil || len(paths) == 0 {
		return err
	}
	referred, err := n.referredPages(ctx, days)
	cellsOf := func(paths []string) []dayCells { return referred.cells(days, paths) }
	for paths := range slices.Chunk(paths, cellsPerEdit/(len(cellsOf(paths[:1]))+cellsPerPage)) {
		if err == nil {
			err = n.edit(ctx, paths, func(e *edit) error { return plan(e, paths, cellsOf) })
		}
	}
	return err
}

// dropKeysOf drops what some pages have outside the counts hash and the rankings.
func (e *edit) dropKeysOf(paths []string) {
	visitors := mapped(paths, e.numbers.keys.visitors)
	e.do("UNLINK", visitors[0], visitors[1:]...)
	e.do("HDEL", e.numbers.keys.titles(), paths...)
}

func (e *edit) changeScores(day DayTotal, total int64, pages map[string]int64) {
	if day.Total = total; len(pages) > 0 {
		e.days = append(e.days, dayChange{day, pages})
	}
}
