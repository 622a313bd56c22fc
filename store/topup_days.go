package store

import (
	"context"
	"maps"
	"slices"

	"github.com/tally/tally/store/record"
)

// findExcess works out how much of each page's days must stay out, because the owner has lowered its total.
func (t *topUp) findExcess(context.Context) error {
	for _, day := range t.Days {
		scores, err := t.Scores(day)
		if err != nil {
			return err
		}
		for _, score := range scores {
			if day.Metric == Views {
				t.page(score.Path).excess[Views] += score.Score
			}
		}
	}
	for _, p := range t.pages {
		p.excess[Views] = max(0, p.excess[Views]-p.copied[record.Views]) // as after a correction that missed an evicted day
		for _, figure := range p.held.SetSince(p.copied) {
			if figure == record.Views || record.Ranks(figure) {
				p.excess[metricOf(figure)] += max(0, p.copied[figure]-p.held[figure])
			}
		}
	}
	return nil
}

func (t *topUp) addDays(ctx context.Context) error {
	for _, day := range slices.Backward(t.Days) { // an excess comes off the newest
		held, err := t.heldDay(ctx, day)
		if err == nil && (held.Evicted || !t.OnlyEvicted) {
			err = t.addDay(ctx, day, held)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// heldDay returns what the site has of a day, with no scores if the ranking would have expired.
func (t *topUp) heldDay(ctx context.Context, day DayTotal) (held DayRanking, err error) {
	if t.numbers.store.rankingSeconds(day) > 0 {
		rankings, err := t.numbers.DayRankings(ctx, day)
		if err != nil {
			return held, err
		}
		held = rankings[0]
	}
	// The total is read last, so that readers cannot take the ranking past it.
	stored, err := t.numbers.fieldsByName(ctx, day.field(), day.evictedField())
	held.Total, held.Evicted = number(stored[day.field()]), stored[day.field()] != "" && (held.Evicted || stored[day.evictedField()] != "")
	return held, err
}

func (t *topUp) addDay(ctx context.Context, day DayTotal, held DayRanking) error {
	copied, leftOut, err := t.copiedScores(day, held)
	if err != nil {
		return err
	}
	var ranked int64
	for _, score := range held.Scores {
		ranked += score
	}
	// A ranking that holds more than its total has outlived the counts hash, and so overlaps the copy's.
	overlap := t.Overlap || ranked > held.Total
	// If a ranking accounts for its whole day, the views that it lacks are missing from the totals too.
	isLost := bool(t.Overlap) && day.Metric == Views && held.Scores != nil && ranked == held.Total && !held.Evicted

	var lacks []Score
	var lost int64
	for _, path := range slices.Sorted(maps.Keys(copied)) {
		lack := overlap.Lack(copied[path], held.Scores[path])
		if isLost {
			t.pages[path].lostInDays += lack
			lost += lack
		}
		if lack != 0 || !bool(t.Overlap) { // adding all of a copy must take the same steps each time
			lacks = append(lacks, Score{path, lack})
		}
	}
	if day.Total = max(lost, t.Overlap.Lack(max(0, day.Total-leftOut), held.Total)); t.OnlyEvicted {
		day.Total = -leftOut
	}
	if held.Scores != nil && lacks != nil {
		t.result.Days++
	} else if bool(t.Overlap) && day.Total == 0 {
		return nil
	}
	return t.restore.AddDay(ctx, day, lacks)
}

// copiedScores returns a day of the copy without what the owner has corrected away since, and how much that is.
func (t *topUp) copiedScores(day DayTotal, held DayRanking) (copied map[string]int64, leftOut int64, err error) {
	scores, err := t.Scores(day)
	copied = map[string]int64{}
	for _, score := range scores {
		_, path := SplitMember(score.Path)
		member, p := renamed(score.Path, t.Overrides.Resolve), t.page(path)
		isDaySet := slices.Contains(p.held.SetSince(p.copied), record.ViewsOn(string(day.Day)))
		cut := max(0, min(score.Score, p.excess[day.Metric]))
		p.excess[day.Metric] -= cut
		switch {
		case t.OnlyEvicted && len(p.held) == 0, day.Metric == Referrers && isDaySet: // the page was deleted, or those views
			cut = score.Score
		case day.Metric == Views && isDaySet:
			cut = score.Score
			p.copied[record.Views] -= cut
			if t.Overlap {
				p.copied[record.Views] += held.Scores[member]
			}
		}
		copied[member], leftOut = copied[member]+score.Score-cut, leftOut+max(0, cut)
	}
	return copied, leftOut, err
}
