package store

import (
	"context"
	"maps"
	"slices"
)

func (t *topUp) addDays(ctx context.Context) error {
	totals, err := t.restore.site.fields(ctx, mapped(t.Days, DayTotal.field)...)
	for i, total := range totals {
		if err == nil {
			err = t.addDay(ctx, t.Days[i], total)
		}
	}
	return err
}

func (t *topUp) addDay(ctx context.Context, day DayTotal, heldTotal string) error {
	site := t.restore.site
	scores, err := t.Scores(day)
	var heldScores []Score
	isRanked := site.store.lifeLeft(day.Day) > 0
	if err == nil && t.Overlaps && isRanked {
		heldScores, err = site.DayScores(ctx, day.Metric, day.Day)
	}
	if err != nil {
		return err
	}
	copied, held := map[string]int64{}, map[string]int64{}
	unranked := number(heldTotal)
	for _, score := range heldScores {
		held[score.Path], unranked = score.Score, unranked-score.Score
	}
	for _, score := range scores {
		if t.page(score.Path).wasLowered(day.Metric) {
			day.Total = max(0, day.Total-max(0, score.Score))
		} else {
			copied[t.Rules.Resolve(score.Path)] += score.Score
		}
	}

	// The views that a ranking lacks are missing from the totals too, if it accounts for its whole day, as an evicted one does not.
	isLost := t.Overlaps && isRanked && day.Metric == Views && unranked == 0
	var lacks []Score
	var lost int64
	for _, path := range slices.Sorted(maps.Keys(copied)) {
		lack := t.lack(copied[path], held[path])
		if isLost {
			t.pages[path].lostInDays += lack
			lost += lack
		}
		if lack != 0 {
			lacks = append(lacks, Score{path, lack})
		}
	}
	if day.Total = max(lost, t.lack(day.Total, number(heldTotal))); isRanked && lacks != nil {
		t.result.Days++
	} else if t.Overlaps && day.Total == 0 && heldTotal != "" {
		return nil
	}
	return t.restore.AddDay(ctx, day, lacks)
}

// wasLowered reports whether the owner has since set a figure of this metric below the copy's.
func (p *pagePair) wasLowered(metric Metric) bool {
	return slices.ContainsFunc(p.held.SetSince(p.copied), func(name string) bool {
		return p.held[name] < p.copied[name] && (name == string(metric) || (metric == Reactions && IsKind(name)))
	})
}
