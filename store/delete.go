package store

import (
	"context"

	"github.com/redis/go-redis/v9"
)

// Delete drops pages with their days, referrers, titles, tickets and shares, and takes their views and reactions off the site's.
// The site's visitors stay, since a HyperLogLog cannot forget.
func (n *Numbers) Delete(ctx context.Context, paths []string) error {
	imports, err := n.Imports(ctx)
	if err != nil {
		return err
	}
	// Tickets go first: once a page is gone, the repeat of an interrupted run no longer finds it.
	if err := n.dropTickets(ctx, paths); err != nil {
		return err
	}
	err = n.editWithDays(ctx, paths, func(e *edit, paths []string, cellsOf cellFinder) error {
		e.dropKeysOf(paths)
		var names []string
		for _, path := range paths {
			clear(e.record(path))
			names = append(append(names, path), e.state.overrides.FormerNames(path)...)
		}
		for _, source := range imports {
			e.do("HDEL", n.keys.shares(source.Name), names...)
		}
		rankings, err := n.scoresOf(ctx, e.state, cellsOf(paths))
		for _, ranking := range rankings {
			var total int64
			for member, score := range ranking.Scores {
				ranking.Scores[member], total = -score, total-max(score, 0) // reactions that were taken back never left the total
			}
			e.changeScores(ranking.DayTotal, total, ranking.Scores)
		}
		return err
	})
	if err != nil {
		return err
	}
	if err := n.dropTickets(ctx, paths); err != nil { // those that came meanwhile
		return err
	}
	_ = n.fold(ctx) // so that the sorted sets show it too; no number depends on this
	return nil
}

// dropTickets has to scan the counts hash, since nothing lists a page's tickets.
func (n *Numbers) dropTickets(ctx context.Context, paths []string) error {
	overrides, err := n.Overrides(ctx)
	if err != nil {
		return err
	}
	doomed := make(map[string]bool, len(paths))
	for _, path := range paths {
		doomed[path] = true
	}
	var fields []string
	err = n.redis.Scan(ctx, redis.Cmdable.HScan, n.keys.counts(), ticketPrefix+"*", func(field, _ string) {
		if doomed[overrides.Resolve(ticketOf(field).Path)] {
			fields = append(fields, field)
		}
	})
	if err != nil {
		return err
	}
	return n.redis.DropFields(ctx, n.keys.counts(), fields...)
}
