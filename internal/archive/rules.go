package archive

import (
	"fmt"
	"maps"
	"slices"

	"github.com/tally/tally/internal/rules"
)

// withLostRules adds the merges and hidden pages that Redis has lost, except where they contradict those it holds.
func (s *lockedSite) withLostRules(held *rules.Rules) (*rules.Rules, error) {
	lost, err := rules.Parse(s.lostRules)
	if err != nil {
		return nil, fmt.Errorf("lost_rules in tally_sites: %w", err)
	}
	for _, from := range slices.Sorted(maps.Keys(lost.Moved)) {
		to := lost.Moved[from]
		if _, movedSince := held.Moved[from]; movedSince || held.Resolve(to) == from {
			continue
		}
		if more, err := held.WithMove(from, to); err == nil {
			held = more
		}
	}
	return held.Union(&rules.Rules{Hidden: lost.Hidden})
}

// mergedTwice reports whether Redis has gained more than one merge since the last sync.
// Where a page's days went may then depend on their order, which the rules do not keep.
func (s *lockedSite) mergedTwice() bool {
	archived, err := rules.Parse(s.rules)
	if err != nil {
		return true // which only costs a longer pass
	}
	added := maps.Clone(s.held.Rules.Moved)
	maps.DeleteFunc(added, func(from, to string) bool { return archived.Moved[from] == to })
	return len(added) > 1
}

func (s *lockedSite) copyRules(held *rules.Rules) error {
	all, err := s.withLostRules(held)
	if err != nil {
		return err
	}
	if s.rules = all.String(); s.rules == held.String() {
		s.lostRules = ""
	}
	return nil
}
