package ranking

import (
	"context"
	"time"

	"github.com/tally/tally/internal/ranking/titles"
)

// sift makes a list whose first search met a crowd of pages that may be invented.
// It ranks only the pages that are known to be real, so it does not matter how many others outscore them.
func (s search) sift(ctx context.Context, reader *titles.Reader, first picked) (picked, error) {
	deadline, _ := ctx.Deadline()
	waiting, cancel := context.WithTimeout(ctx, time.Until(deadline)/2) // the rest is for the pages that the site names
	defer cancel()
	isKnown, isWhole := reader.Known(waiting)

	known := s
	known.ranking.Keep = func(path string) bool { return s.ranking.Keep(path) && (first.shown[path] || isKnown(path)) }
	sifted, err := known.run(ctx)
	if len(sifted.entries) < len(first.entries) { // time ran out
		sifted.entries = first.entries
	}
	sifted.crowded, sifted.final = true, sifted.final && isWhole
	if err != nil || first.final || reader.IsSpent() {
		return sifted, err
	}

	// The crowd may be no more than a few deleted posts, with real ones behind them that nothing links to.
	if all, err := s.run(ctx); err == nil && all.final && !all.crowded {
		return all, nil
	}
	sifted.final = false // the next list has any real pages that this search came across
	return sifted, nil
}
