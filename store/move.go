package store

import (
	"context"
	"slices"

	"github.com/tally/tally/internal/rules"
)

const (
	// moveCells bounds pages times days in one call of a script, which then takes about 15 ms.
	moveCells      = 1500
	moveCostOfPage = 30 // in days: merging two HyperLogLogs is slow
	// todaysRankings come last in liveDays. Readers still write to them, so they move with the page.
	todaysRankings = 2
)

// movePlan says where some pages go, if anywhere, and which names leave the imports' shares.
type movePlan func(sources []string) (targets, unshared []string)

// move runs lua/move.lua. It is safe to repeat.
func (s *Site) move(ctx context.Context, paths, shareKeys []string, plan movePlan) error {
	dayKeys, dayFields, err := s.liveDays(ctx, Views, Reactions)
	if err != nil {
		return err
	}
	if over := len(dayKeys) - todaysRankings; len(paths)*(len(dayKeys)+moveCostOfPage) > moveCells {
		if err := s.moveDays(ctx, paths, dayKeys[:over], dayFields[:over], plan); err != nil {
			return err
		}
		dayKeys, dayFields = dayKeys[over:], dayFields[over:]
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

// moveDays goes ahead with days that are over. A day costs as many commands for hundreds of pages as for one.
func (s *Site) moveDays(ctx context.Context, paths, keys, fields []string, plan movePlan) error {
	for sources := range slices.Chunk(paths, editChunk) {
		targets, _ := plan(sources)
		for from, step := 0, moveCells/len(sources); from < len(keys); from += step {
			to := min(from+step, len(keys))
			e := edit{keys: keys[from:to], args: appendAll(nil, fields[from:to])}
			e.args = appendAll(append(e.args, len(sources)), slices.Concat(sources, targets))
			if err := s.edit(ctx, moveDaysScript, func(*rules.Rules) edit { return e }); err != nil {
				return err
			}
		}
	}
	return nil
}
