package store

import (
	"context"
	"slices"
)

// TopOfKinds is Top for a site that offers these kinds of reaction. A page that holds
// any other kind scores at most what these add up to. Nothing stored changes.
func (s *Site) TopOfKinds(ctx context.Context, ranking Ranking, kinds []string, n int) ([]Ranked, error) {
	for depth := n; ; depth *= 8 {
		pages, err := s.Top(ctx, ranking, depth)
		if err != nil || ranking.By != Reactions || len(pages) == 0 {
			return pages, err
		}
		last, isAll := pages[len(pages)-1], len(pages) < depth
		for i, page := range pages {
			if offered, holdsOthers := page.Record.scoreOf(kinds); holdsOthers {
				pages[i].Score = min(page.Score, float64(offered))
			}
		}
		// Scores only fall, so no page further down can pass one that is still level with the last.
		if top := best(pages, n); isAll || (len(top) == n && byRank(top[n-1], last) <= 0) {
			return top, nil
		}
	}
}

// scoreOf adds up those of the kinds that rank, and reports whether the record holds others that do.
func (r Record) scoreOf(kinds []string) (score int64, holdsOthers bool) {
	for name, count := range r.Figures() {
		switch {
		case !IsKind(name) || name == "dislike" || name == "👎": // as ranks in lua/record.lua
		case slices.Contains(kinds, name):
			score += count
		default:
			holdsOthers = true
		}
	}
	return score, holdsOthers
}
