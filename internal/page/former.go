package page

import "slices"

// maxFormerNames bounds the work of finding a reader's earlier reactions.
const maxFormerNames = 7

// FormerNames returns other names that lead to a page, the nearest first.
func (o *Overrides) FormerNames(path string) []string {
	if len(o.Moved) == 0 {
		return nil
	}
	names := []string{path}
	for i := 0; i < len(names) && len(names) <= maxFormerNames; i++ {
		names = append(names, o.stepBack(names[i])...)
	}
	return names[1:min(len(names), 1+maxFormerNames)]
}

// stepBack lists the names from which one step leads to a page, in order.
func (o *Overrides) stepBack(path string) []string {
	names := slices.Clone(o.pagesMovedTo(path))
	for _, move := range o.patternMoves() {
		names = append(names, move.origins(path)...)
	}
	// A nearer rule may send such a name elsewhere.
	names = slices.DeleteFunc(names, func(name string) bool { return name == path || o.step(name) != path })
	slices.Sort(names)
	return slices.Compact(names)
}
