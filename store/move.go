package store

import (
	"context"
	"slices"

	"github.com/tally/tally/internal/rules"
)

// moveCells bounds pages times days in one call of the script, which then takes about 20 ms.
// A page moves with all its days in one step, so that an interruption leaves none in halves.
const (
	moveCells      = 5000
	moveCostOfPage = 100 // in days: merging two HyperLogLogs is slow
)

// destination says what becomes of some pages.
type destination struct {
	targets   []string // where each goes; none if they are deleted
	isAddress bool     // the targets are the site's own addresses, so they do not inherit the mark of a slug
	unshared  []string // the names that leave the imports' shares
}

// move runs lua/move.lua. It is safe to repeat.
func (s *Site) move(ctx context.Context, paths, shareKeys []string, plan func(sources []string) destination) error {
	days, err := s.liveDays(ctx, Views, Reactions)
	if err != nil {
		return err
	}
	dayKeys, dayFields := mapped(days, s.dayKey), mapped(days, DayTotal.field)
	for sources := range slices.Chunk(paths, moveCells/(len(days)+moveCostOfPage)) {
		to := plan(sources)
		both := slices.Concat(sources, to.targets)
		e := edit{
			paths: both,
			keys:  slices.Concat([]string{s.keys.titles()}, mapped(both, s.keys.visitors), dayKeys, shareKeys),
			args:  appendAll([]any{len(sources), len(days), to.isAddress}, slices.Concat(dayFields, to.unshared)),
		}
		if err := s.edit(ctx, moveScript, func(*rules.Rules) edit { return e }); err != nil {
			return err
		}
	}
	return nil
}
