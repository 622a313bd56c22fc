package page

import "slices"

// maxFormerNames bounds a reaction's cost: what the reader gave before a merge is looked for under each former name.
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

// stepBack lists the names that were moved straight to a page, sorted.
func (o *Overrides) stepBack(path string) []string {
	names := slices.Clone(o.pagesMovedTo(path))
	for _, move := range o.patternMoves() {
		names = append(names, move.origins(path)...)
	}
	// Leave out any name that another move, which takes precedence, sends elsewhere.
	names = slices.DeleteFunc(names, func(name string) bool { return name == path || o.step(name) != path })
	slices.Sort(names)
	return slices.Compact(names)
}
