package store

import (
	"context"
	"slices"

	"github.com/redis/go-redis/v9"

	"github.com/tally/tally/store/conn"
)

// DayRanking is pages' scores on one day.
type DayRanking struct {
	DayTotal
	// Scores is by Member. A score may be 0, as that of a page with only dislikes is.
	Scores map[string]int64
}

// DayRankings reads some days' rankings whole. One that is missing, or has expired, is marked as Evicted.
func (n *Numbers) DayRankings(ctx context.Context, days ...DayTotal) ([]DayRanking, error) {
	return n.withUnfolded(ctx, func() (rankings []DayRanking, err error) {
		for _, day := range days {
			scores := map[string]int64{}
			if day.Metric.HasRanking() && err == nil {
				err = n.redis.Scan(ctx, redis.Cmdable.ZScan, n.keys.day(day), "", func(member, score string) { scores[member] = number(score) })
				day.Evicted = day.Evicted || len(scores) == 0
			}
			rankings = append(rankings, DayRanking{day, scores})
		}
		return rankings, err
	})
}

// withUnfolded adds the backlog's changes to the whole rankings that read returns.
func (n *Numbers) withUnfolded(ctx context.Context, read func() ([]DayRanking, error)) (rankings []DayRanking, err error) {
	err = n.withState(ctx, func(state *siteState) error {
		b, err := n.withBacklog(ctx, state, func(rankingVersion) (err error) {
			rankings, err = read()
			return err
		})
		unfolded := b.changes()
		for _, ranking := range rankings {
			for member, delta := range unfolded[ranking.field()] {
				ranking.Scores[member] += delta
			}
		}
		return err
	})
	return rankings, err
}

// PageDays returns a page's score on each of some days. It is 0 for Referrers and Visitors.
func (n *Numbers) PageDays(ctx context.Context, path string, days []DayTotal) (scores []int64, err error) {
	err = n.withState(ctx, func(state *siteState) error {
		rankings, err := n.scoresOf(ctx, state, pageCells(days, path))
		scores = make([]int64, len(days))
		for _, ranking := range rankings {
			scores[slices.Index(days, ranking.DayTotal)] = ranking.Scores[path]
		}
		return err
	})
	return scores, err
}

// dayCells is some members of a day's ranking.
type dayCells struct {
	DayTotal
	members []string
}

// pageCells returns some pages' places in those of the days that rank pages by their paths alone.
func pageCells(days []DayTotal, paths ...string) (cells []dayCells) {
	for _, day := range days {
		if day.Metric == Views || day.Metric == Reactions {
			cells = append(cells, dayCells{day, paths})
		}
	}
	return cells
}

// scoresOf returns some members' scores on some days.
func (n *Numbers) scoresOf(ctx context.Context, state *siteState, days []dayCells) (rankings []DayRanking, err error) {
	b, err := n.withBacklog(ctx, state, func(rankingVersion) (err error) {
		rankings, err = n.foldedScoresOf(ctx, days)
		return err
	})
	unfolded := b.changes()
	for i, ranking := range rankings {
		for _, member := range days[i].members {
			if delta, changed := unfolded[ranking.field()][member]; changed {
				ranking.Scores[member] += delta
			}
		}
	}
	return rankings, err
}

// foldedScoresOf is scoresOf without the backlog. It leaves out scores of 0.
func (n *Numbers) foldedScoresOf(ctx context.Context, days []dayCells) ([]DayRanking, error) {
	scores, err := conn.GetEach(ctx, n.redis, days, func(ctx context.Context, r redis.Cmdable, day dayCells) conn.Reply[[]float64] {
		return r.ZMScore(ctx, n.keys.day(day.DayTotal), day.members...)
	})
	rankings := make([]DayRanking, len(scores))
	for day, scores := range scores {
		rankings[day] = DayRanking{days[day].DayTotal, map[string]int64{}}
		for i, score := range scores {
			if score != 0 {
				rankings[day].Scores[days[day].members[i]] = int64(score)
			}
		}
	}
	return rankings, err
}
