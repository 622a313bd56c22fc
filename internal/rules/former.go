package rules

import "slices"

// maxFormerNames bounds the work of finding a reader's earlier reactions.
const maxFormerNames = 7

// FormerNames returns other names that lead to a page, the nearest first.
func (r *Rules) FormerNames(path string) []string {
	if len(r.Moved) == 0 {
		return nil
	}
	r.reversing.Do(r.reverse)
	names := []string{path}
	for i := 0; i < len(names) && len(names) <= maxFormerNames; i++ {
		names = append(names, r.stepBack(names[i])...)
	}
	return names[1:min(len(names), 1+maxFormerNames)]
}

func (r *Rules) reverse() {
	r.movedTo = map[string][]string{}
	for from, to := range r.Moved {
		r.movedTo[to] = append(r.movedTo[to], from)
	}
}

// stepBack lists the names from which one step leads to a page, in order.
func (r *Rules) stepBack(path string) []string {
	names := slices.Clone(r.movedTo[path])
	for i := range len(path) {
		if path[i] != '/' {
			continue
		}
		for _, from := range r.movedTo[path[:i+1]+"*"] {
			names = append(names, folderOf(from)+path[i+1:])
		}
	}
	// A nearer rule may send such a name elsewhere.
	names = slices.DeleteFunc(names, func(name string) bool { return name == path || r.step(name) != path })
	slices.Sort(names)
	return slices.Compact(names)
}
