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

// movePlan says where some pages go, if anywhere, and which names leave the imports' shares.
type movePlan func(sources []string) (targets, unshared []string)

// move runs lua/move.lua. It is safe to repeat.
func (s *Site) move(ctx context.Context, paths, shareKeys []string, plan movePlan) error {
	dayKeys, dayFields, err := s.liveDays(ctx, Views, Reactions)
	if err != nil {
		return err
	}
	for sources := range slices.Chunk(paths, moveCells/(len(dayKeys)+moveCostOfPage)) {
		targets, unshared := plan(sources)
		both := slices.Concat(sources, targets)
		e := edit{
			paths: both,
			keys:  slices.Concat([]string{s.keys.titles()}, mapped(both, s.keys.visitors), dayKeys, shareKeys),
			args:  appendAll([]any{len(sources), len(dayFields)}, slices.Concat(dayFields, unshared)),
		}
		if err := s.edit(ctx, moveScript, func(*rules.Rules) edit { return e }); err != nil {
			return err
		}
	}
	return nil
}
