package store

import (
	"context"

	"github.com/redis/go-redis/v9"

	"github.com/tally/tally/store/conn"
)

// DayRanking is pages' scores on one day.
type DayRanking struct {
	DayTotal
	// Scores is by path. A score may be 0, as that of a page with only dislikes is.
	Scores map[string]int64
}

// DayRankings reads some days' rankings whole. One that is missing, or has expired, is marked as Evicted.
func (n *Numbers) DayRankings(ctx context.Context, days ...DayTotal) (rankings []DayRanking, err error) {
	scan := func(rankingVersion) error {
		rankings = nil
		for _, day := range days {
			scores := map[string]int64{}
			if err := n.redis.Scan(ctx, redis.Cmdable.ZScan, n.keys.day(day), "", func(path, score string) { scores[path] = number(score) }); err != nil {
				return err
			}
			day.Evicted = day.Evicted || len(scores) == 0
			rankings = append(rankings, DayRanking{day, scores})
		}
		return nil
	}
	err = n.withState(ctx, func(state *siteState) error {
		b, err := n.withBacklog(ctx, state, scan)
		unfolded := b.changes()
		for _, ranking := range rankings {
			for path, delta := range unfolded[ranking.field()] {
				ranking.Scores[path] += delta
			}
		}
		return err
	})
	return rankings, err
}

// PageDays returns a page's score on each of some days.
func (n *Numbers) PageDays(ctx context.Context, path string, days []DayTotal) (scores []int64, err error) {
	err = n.withState(ctx, func(state *siteState) error {
		rankings, err := n.scoresOf(ctx, state, days, []string{path})
		scores = mapped(rankings, func(ranking DayRanking) int64 { return ranking.Scores[path] })
		return err
	})
	return scores, err
}

// scoresOf returns some pages' scores on some days.
func (n *Numbers) scoresOf(ctx context.Context, state *siteState, days []DayTotal, paths []string) (rankings []DayRanking, err error) {
	b, err := n.withBacklog(ctx, state, func(rankingVersion) (err error) {
		rankings, err = n.foldedScoresOf(ctx, days, paths)
		return err
	})
	unfolded := b.changes()
	for _, ranking := range rankings {
		for _, path := range paths {
			if delta, changed := unfolded[ranking.field()][path]; changed {
				ranking.Scores[path] += delta
			}
		}
	}
	return rankings, err
}

// foldedScoresOf is scoresOf without the backlog. It leaves out scores of 0.
func (n *Numbers) foldedScoresOf(ctx context.Context, days []DayTotal, paths []string) ([]DayRanking, error) {
	scores, err := conn.GetEach(ctx, n.redis, days, func(ctx context.Context, r redis.Cmdable, day DayTotal) conn.Reply[[]float64] {
		return r.ZMScore(ctx, n.keys.day(day), paths...)
	})
	rankings := make([]DayRanking, len(scores))
	for day, scores := range scores {
		rankings[day] = DayRanking{days[day], map[string]int64{}}
		for i, score := range scores {
			if score != 0 {
				rankings[day].Scores[paths[i]] = int64(score)
			}
		}
	}
	return rankings, err
}
