package archive

import (
	"context"
	"maps"
	"slices"

	"github.com/tally/tally/store"
)

const (
	// maxScores is about how many of a day's scores are held at once.
	maxScores = 20_000
	// ofRanking picks out one day's scores, by site, metric and day.
	ofRanking = " FROM tally_page_days WHERE site = ? AND metric = ? AND day = ?"
)

// copyScores copies a whole day. If it is too large to hold, mayHaveShrunk says whether to look for pages that have left it.
func (s *lockedSite) copyScores(ctx context.Context, r ranking, mayHaveShrunk bool) error {
	held, whole := map[string]int64{}, true
	err := s.numbers.ScanDay(ctx, r.metric, r.day, func(part []store.Score) (err error) {
		if len(held) > maxScores {
			err, whole = s.settleScores(ctx, r, held), false
			clear(held)
		}
		for _, score := range part {
			held[score.Path] = score.Score
		}
		return err
	})
	seekGone := mayHaveShrunk
	if err == nil && whole {
		seekGone, err = s.dropSettled(ctx, r, held)
	}
	if err != nil {
		return err
	}
	if err := s.settleScores(ctx, r, held); err != nil || !seekGone {
		return err
	}
	return s.walk(ctx, func(paths []string) error { return s.copyScoresOf(ctx, r, paths) },
		"SELECT path"+ofRanking+" AND total <> lost", s.name, r.metric, r.day)
}

// dropSettled takes from a whole day the scores that the archive has, and reports whether it has any others.
// Reading the day's rows through is three times as fast as looking each one up.
func (s *lockedSite) dropSettled(ctx context.Context, r ranking, held map[string]int64) (others bool, err error) {
	var path string
	var archived int64
	err = s.each(ctx, []any{&path, &archived}, func() {
		if score, ranked := held[path]; score == archived {
			delete(held, path)
		} else if !ranked {
			others = true
		}
	}, "SELECT path, total - lost"+ofRanking, s.name, r.metric, r.day)
	return others, err
}

func (s *lockedSite) copyScoresOf(ctx context.Context, r ranking, paths []string) error {
	scores, err := s.numbers.DayScoresOf(ctx, r.metric, r.day, paths)
	if err != nil {
		return err
	}
	held := make(map[string]int64, len(paths))
	for i, path := range paths {
		held[path] = scores[i]
	}
	return s.settleScores(ctx, r, held)
}

func (s *lockedSite) settleScores(ctx context.Context, r ranking, scores map[string]int64) error {
	for paths := range slices.Chunk(slices.Sorted(maps.Keys(scores)), batch) {
		held := make(map[string]int64, len(paths))
		for _, path := range paths {
			if s.fits(path) {
				held[path] = scores[path]
			}
		}
		clause, args := among(paths, s.name, r.metric, r.day)
		archived, err := s.readFigures(ctx, "SELECT path, total, lost"+ofRanking+clause, args)
		if err != nil {
			return err
		}
		if err := s.settleDays(ctx, pageDaysTable, []any{s.name, r.metric, r.day}, archived, held); err != nil {
			return err
		}
	}
	return nil
}

// lostScores returns how much of a day Redis still lacks.
func (s *lockedSite) lostScores(ctx context.Context, r ranking) (lost int64, err error) {
	err = s.scan(ctx, []any{&lost}, "SELECT COALESCE(SUM(lost), 0)"+ofRanking, s.name, r.metric, r.day)
	return lost, err
}
