package store

import (
	"context"
	"slices"

	"github.com/redis/go-redis/v9"

	"github.com/tally/tally/store/conn"
	"github.com/tally/tally/store/record"
)

// offerAllTime offers best the head of an all-time ranking, or all of it if that holds too few pages to keep.
// The pages in the backlog are scored by their records instead. It returns the site's record.
func (n *Numbers) offerAllTime(ctx context.Context, state *siteState, ranking Ranking, best *leaders) (site record.Record, err error) {
	const spare = 100 // for the pages that are not kept, and those in the backlog
	key, size := n.keys.allTime(ranking.By), min(2*best.count+spare, conn.Chunk)
	// The head is read after the backlog, so a change that is folded meanwhile is not missed.
	var head *redis.ZSliceCmd
	b, err := n.readBacklog(ctx, state, func(ctx context.Context, r redis.Cmdable) { head = r.ZRevRangeWithScores(ctx, key, 0, int64(size-1)) })
	if err != nil {
		return "", err
	}
	unfolded := b.changes().paths()
	entries, err := n.Entries(ctx, unfolded)
	if err != nil {
		return "", err
	}
	offer := func(folded []scored) {
		best.pages, best.bar = nil, nil
		for _, page := range folded {
			if _, isOutdated := slices.BinarySearch(unfolded, page.path); !isOutdated {
				best.offer(page)
			}
		}
		for _, entry := range entries {
			if entry.Record != "" {
				best.offer(scored{entry.Path, float64(ranking.By.scoreOf(entry.Record))})
			}
		}
	}

	pages := mapped(head.Val(), scoredOf)
	offer(pages)
	if top := best.sorted(); len(pages) < size || (len(top) == best.count && byRank(top[best.count-1], pages[size-1]) <= 0) {
		return b.site, nil
	}
	pages, err = n.wholeSet(ctx, key, b.version)
	offer(pages)
	return b.site, err
}

func (m Metric) scoreOf(page record.Record) int64 {
	if m == Views {
		return page.Views()
	}
	return page.Figures().Sum(record.Ranks)
}

func scoredOf(member redis.Z) scored {
	path, _ := member.Member.(string)
	return scored{path, member.Score}
}

// MostViewed returns a stretch of all the pages, hidden and unread ones too.
func (n *Numbers) MostViewed(ctx context.Context, offset, limit int) (paths []string, err error) {
	best := &leaders{count: offset + limit, keep: func(scored) bool { return true }}
	err = n.withState(ctx, func(state *siteState) error {
		_, err := n.offerAllTime(ctx, state, Ranking{By: Views}, best)
		return err
	})
	top := best.sorted()
	return PathsOf(mapped(top[min(offset, len(top)):], scored.ranked)), err
}
