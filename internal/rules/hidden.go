package rules

import (
	"slices"
	"strings"
)

// Hides returns the first entry of Hidden that hides a page. A single name goes on
// hiding its page after a move. A pattern hides only the names that fit it now.
func (r *Rules) Hides(path string) (pattern string, hidden bool) {
	for _, pattern := range r.Hidden {
		if Matches(pattern, path) {
			return pattern, true
		}
	}
	return r.hiddenFormerName(path)
}

// WithHidden returns the rules with more pages or patterns hidden.
func (r *Rules) WithHidden(patterns ...string) *Rules {
	hidden := slices.Concat(r.Hidden, patterns)
	slices.Sort(hidden)
	return &Rules{Moved: r.Moved, Hidden: slices.Compact(hidden)}
}

// WithoutHidden undoes WithHidden, whether that was given the present name or a former one.
func (r *Rules) WithoutHidden(pattern string) *Rules {
	now := r.Resolve(pattern)
	others := slices.DeleteFunc(slices.Clone(r.Hidden), func(hidden string) bool { return r.Resolve(hidden) == now })
	return &Rules{Moved: r.Moved, Hidden: others}
}

// WithRename is WithMove, and keeps a hidden folder hidden under its new name,
// unless that would also hide one of the site's stored pages that is shown now.
func (r *Rules) WithRename(from, to string, stored []string) (*Rules, error) {
	next, err := r.WithMove(from, to)
	if err != nil || !IsPattern(from) {
		return next, err
	}
	folders := slices.Clone(r.Hidden)
	if _, hidden := r.Hides(from); hidden {
		folders = append(folders, from)
	}
	for _, folder := range folders {
		renamed := next.Resolve(folder)
		movesNow := IsPattern(folder) && r.Resolve(folder) == folder && renamed != folder
		// The root, or a folder around the old one, is not new even while it has no counts.
		if !movesNow || strings.HasPrefix(renamed, "/*") || Matches(renamed, folder) {
			continue
		}
		if !slices.ContainsFunc(stored, func(path string) bool { return Matches(renamed, path) && r.shows(path) }) {
			next = next.WithHidden(renamed)
		}
	}
	return next, nil
}

func (r *Rules) shows(path string) bool {
	_, hidden := r.Hides(path)
	return !hidden
}
