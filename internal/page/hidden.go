package page

import (
	"slices"
	"strings"
)

// Hides returns the first entry of Hidden that hides a page. A single name goes on
// hiding its page after a move. A pattern hides only the names that fit it now.
func (o *Overrides) Hides(path string) (pattern string, hidden bool) {
	for _, pattern := range o.Hidden {
		if Matches(pattern, path) {
			return pattern, true
		}
	}
	return o.hiddenFormerName(path)
}

// WithHidden returns the overrides with more pages or patterns hidden.
func (o *Overrides) WithHidden(patterns ...string) *Overrides {
	hidden := slices.Concat(o.Hidden, patterns)
	slices.Sort(hidden)
	return &Overrides{Moved: o.Moved, Hidden: slices.Compact(hidden)}
}

// WithoutHidden undoes WithHidden, whether that was given the present name or a former one.
func (o *Overrides) WithoutHidden(pattern string) *Overrides {
	now := o.Resolve(pattern)
	others := slices.DeleteFunc(slices.Clone(o.Hidden), func(hidden string) bool { return o.Resolve(hidden) == now })
	return &Overrides{Moved: o.Moved, Hidden: others}
}

// WithRename is WithMove, and keeps a hidden folder hidden under its new name,
// unless that would also hide one of the site's stored pages that is shown now.
func (o *Overrides) WithRename(from, to string, stored []string) (*Overrides, error) {
	next, err := o.WithMove(from, to)
	if err != nil || !IsPattern(from) {
		return next, err
	}
	folders := slices.Clone(o.Hidden)
	if _, hidden := o.Hides(from); hidden {
		folders = append(folders, from)
	}
	for _, folder := range folders {
		renamed := next.Resolve(folder)
		movesNow := IsPattern(folder) && o.Resolve(folder) == folder && renamed != folder
		// Never hide the whole site, or a folder around the old one, even if no page in it has counts yet.
		if !movesNow || strings.HasPrefix(renamed, "/*") || Matches(renamed, folder) {
			continue
		}
		if !slices.ContainsFunc(stored, func(path string) bool { return Matches(renamed, path) && o.shows(path) }) {
			next = next.WithHidden(renamed)
		}
	}
	return next, nil
}

func (o *Overrides) shows(path string) bool {
	_, hidden := o.Hides(path)
	return !hidden
}
