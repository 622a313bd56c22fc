package store

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/redis/go-redis/v9"
	"golang.org/x/sync/errgroup"

	"github.com/tally/tally/store/conn"
	"github.com/tally/tally/store/record"
)

// smallUnion is the most members that Redis is asked to add up in one call, which takes it about 10 ms.
const smallUnion = 20_000

// offerDays offers best every page that has counted in the ranking's days, and returns the site's record.
func (n *Numbers) offerDays(ctx context.Context, state *siteState, ranking Ranking, best *leaders) (site record.Record, err error) {
	return n.sumDays(ctx, state, ranking.By.on(n.store.LastDays(len(ranking.Weights))), ranking.Weights, best.offer)
}

func (m Metric) on(days []Day) []DayTotal {
	return mapped(days, func(day Day) DayTotal { return DayTotal{Day: day, Metric: m} })
}

// sumDays visits every page that has counted in a run of days, the newest first, and returns the site's record.
// A page's score is the sum of three: that of the days that are over, today's, and what the backlog holds.
func (n *Numbers) sumDays(ctx context.Context, state *siteState, days []DayTotal, weights []float64, visit func(scored)) (record.Record, error) {
	firstOver := 0
	if days[0].Day == n.store.Today() {
		firstOver = 1
	}
	var past, today []scored
	b, err := n.withBacklog(ctx, state, func(version rankingVersion) (err error) {
		if past, err = n.sumOfPast(ctx, days[firstOver:], weights[firstOver:], version); err == nil && firstOver > 0 {
			today, err = n.wholeSet(ctx, n.keys.day(days[0]), version)
		}
		return err
	})
	if err != nil {
		return "", err
	}
	addUp(visit, past, today, b.changes().sum(days, weights).byPath())
	return b.site, nil
}

func (c changes) sum(days []DayTotal, weights []float64) sums {
	total := sums{}
	for i, day := range days {
		for path, delta := range c[day.field()] {
			total[path] += weights[i] * float64(delta)
		}
	}
	return total
}

// addUp visits each page of some lists that are sorted by path, once, with the sum of its scores.
func addUp(visit func(scored), lists ...[]scored) {
	for {
		lists = slices.DeleteFunc(lists, func(list []scored) bool { return len(list) == 0 })
		if len(lists) == 0 {
			return
		}
		page := scored{path: slices.MinFunc(lists, func(a, b []scored) int { return cmp.Compare(a[0].path, b[0].path) })[0].path}
		for i, list := range lists {
			if list[0].path == page.path {
				page.score, lists[i] = page.score+list[0].score, list[1:]
			}
		}
		visit(page)
	}
}

// sums is scores by path.
type sums map[string]float64

func (s sums) byPath() []scored {
	pages := make([]scored, 0, len(s))
	for path, score := range s {
		pages = append(pages, scored{path, score})
	}
	return sortedOnce(pages, comparePaths)
}

func comparePaths(a, b scored) int { return cmp.Compare(a.path, b.path) }

// wholeSet returns a sorted set by path. Calls within a few seconds share one read, whatever their prefix or offset.
func (n *Numbers) wholeSet(ctx context.Context, key string, version rankingVersion) ([]scored, error) {
	return n.store.sums.get(ctx, key, fmt.Sprint(version), n.store.options.Now(), Fresh, func(ctx context.Context) ([]scored, error) {
		return n.scanSet(ctx, key)
	})
}

func (n *Numbers) scanSet(ctx context.Context, key string) (pages []scored, err error) {
	err = n.redis.Scan(ctx, redis.Cmdable.ZScan, key, "", func(path, score string) { pages = append(pages, scored{path, float64(number(score))}) })
	return sortedOnce(pages, comparePaths), err
}

// sumOfPast returns the weighted sum of days that are over, by path. It is read once, and again only when one of them changes.
func (n *Numbers) sumOfPast(ctx context.Context, days []DayTotal, weights []float64, version rankingVersion) ([]scored, error) {
	if len(days) == 0 {
		return nil, nil
	}
	sets := redis.ZStore{Keys: mapped(days, n.keys.day), Weights: weights}
	age := slices.Index(n.store.LastDays(DaysKept), days[0].Day) // not the date, so that tomorrow's sum takes this one's place
	name := fmt.Sprint(n.keys, days[0].Metric, age, weights)
	edition := fmt.Sprint(days[0].Day, version.state, " ", version.edits, " ", version.folded.pastFolds)
	return n.store.sums.get(ctx, name, edition, n.store.options.Now(), 24*time.Hour, func(ctx context.Context) ([]scored, error) {
		members, err := n.mostMembers(ctx, days)
		if err != nil {
			return nil, err
		}
		if members > smallUnion {
			return n.sumInSlices(ctx, sets)
		}
		union, err := conn.Get(ctx, n.redis, func(ctx context.Context, r redis.Cmdable) conn.Reply[[]redis.Z] { return r.ZUnionWithScores(ctx, sets) })
		return sortedOnce(mapped(union, scoredOf), comparePaths), err
	})
}

// mostMembers returns how many members the days' sets can have together.
func (n *Numbers) mostMembers(ctx context.Context, days []DayTotal) (members int64, err error) {
	stored, err := n.fields(ctx, append(mapped(days, DayTotal.field), fieldPages)...)
	if err != nil {
		return 0, err
	}
	for _, total := range stored[:len(days)] {
		members += min(number(total), number(stored[len(days)]))
	}
	return members, nil
}

// sumInSlices is ZUNION in steps that are short enough not to hold Redis.
func (n *Numbers) sumInSlices(ctx context.Context, sets redis.ZStore) ([]scored, error) {
	n.store.sums.large.Lock()
	defer n.store.sums.large.Unlock()
	const readers = 2 // so that Redis works for one while the other decodes its reply
	reading, ctx := errgroup.WithContext(ctx)
	var stretches [readers]chan []redis.Z
	for reader := range readers {
		stretches[reader] = make(chan []redis.Z, 8)
		reading.Go(func() (err error) {
			defer close(stretches[reader])
			for day := reader; day < len(sets.Keys) && err == nil; day += readers {
				err = n.readInSlices(ctx, sets.Keys[day], stretches[reader])
			}
			return err
		})
	}
	total := sums{}
	for day, weight := range sets.Weights { // in order, so that every instance rounds alike
		for members := range stretches[day%readers] {
			for _, member := range members {
				total[scoredOf(member).path] += weight * member.Score
			}
			if len(members) < conn.Chunk {
				break
			}
		}
	}
	return total.byPath(), reading.Wait()
}

// readInSlices sends a sorted set in stretches of conn.Chunk. Only the last is shorter.
func (n *Numbers) readInSlices(ctx context.Context, key string, stretches chan<- []redis.Z) error {
	for from := int64(0); ; from += conn.Chunk {
		members, err := conn.Get(ctx, n.redis, func(ctx context.Context, r redis.Cmdable) conn.Reply[[]redis.Z] {
			return r.ZRangeWithScores(ctx, key, from, from+conn.Chunk-1)
		})
		if err != nil {
			return err
		}
		if stretches <- members; len(members) < conn.Chunk {
			return nil
		}
	}
}
