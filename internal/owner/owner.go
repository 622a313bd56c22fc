// Package owner is the owner's corrections, for the commands and the dashboard alike.
// An error that does not wrap store.ErrUnavailable is a mistake in what was asked, and nothing has changed.
package owner

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/tally/tally/internal/config"
	"github.com/tally/tally/internal/rules"
	"github.com/tally/tally/store"
)

// Site corrects one site's numbers. It takes pages in any spelling.
type Site struct {
	Config  *config.Config
	Numbers *store.Site
}

// Change is a figure before and after Set.
type Change struct {
	Path, Figure string
	From, To     int64
}

// Set gives figures of a page new values. The page store.SiteEntry is the whole site.
func (s Site) Set(ctx context.Context, spelling string, figures store.Figures) (changes []Change, err error) {
	path := spelling
	if path != store.SiteEntry {
		if path, err = s.Config.Pages.FromPath(spelling); err != nil {
			return nil, err
		}
	}
	before, err := s.Numbers.Counts(ctx, []string{path})
	if err != nil {
		return nil, err
	}
	for _, name := range slices.Sorted(maps.Keys(figures)) {
		figure, err := s.figure(path, name, figures[name])
		if err != nil {
			return nil, err
		}
		changes = append(changes, Change{before.Paths[0], figure, before.Pages[0].Get(figure), figures[name]})
	}
	for _, change := range changes {
		if err := s.Numbers.Set(ctx, path, change.Figure, change.To); err != nil {
			return nil, err
		}
	}
	return changes, nil
}

// figure returns the stored name of a figure that may be set to this value.
func (s Site) figure(path, name string, value int64) (string, error) {
	kind, isKind := s.Config.Reactions.Find(name)
	switch {
	case value < 0 || value > store.MaxCount:
		return "", fmt.Errorf("%.40q must be from 0 to %d", name, int64(store.MaxCount))
	case name == "views", name == "uniques":
		return name, nil
	case !isKind:
		return "", fmt.Errorf("there is no figure %.40q: use views, uniques, %s", name, strings.Join(s.Config.Reactions.Names(), ", "))
	case path == store.SiteEntry:
		return "", errors.New("the site's reactions are the sum of its pages': set a page's")
	}
	return kind.Name, nil
}

// Merged is what Merge did.
type Merged struct {
	From, To string
	Pages    int // that had counts to move
}

// Merge moves a page, or a folder such as /old/*, into another, now and from now on. It is safe to repeat.
func (s Site) Merge(ctx context.Context, from, to string) (merged Merged, err error) {
	if merged.From, err = s.pattern(from); err != nil {
		return merged, err
	}
	if merged.To, err = s.pattern(to); err != nil {
		return merged, err
	}
	// The rule goes first, so that no view lands on the old name once it has been emptied.
	err = s.Numbers.ChangeRules(ctx, func(r *rules.Rules) (*rules.Rules, error) { return r.WithMove(merged.From, merged.To) })
	if err != nil {
		return merged, err
	}
	if isPattern(merged.From) {
		merged.Pages, err = s.Numbers.Settle(ctx)
	} else {
		merged.Pages, err = s.Numbers.SettlePage(ctx, merged.From)
	}
	return merged, err
}

// Hide keeps a page or a pattern out of public rankings, and returns it as it is stored.
func (s Site) Hide(ctx context.Context, spelling string) (string, error) {
	pattern, err := s.pattern(spelling)
	if err != nil {
		return "", err
	}
	return pattern, s.Numbers.ChangeRules(ctx, func(r *rules.Rules) (*rules.Rules, error) { return r.WithHidden(pattern), nil })
}

// Unhide undoes Hide.
func (s Site) Unhide(ctx context.Context, spelling string) (string, error) {
	pattern, err := s.pattern(spelling)
	if err != nil {
		return "", err
	}
	current, err := s.Numbers.Rules(ctx)
	if err != nil {
		return "", err
	}
	if !slices.Contains(current.Hidden, pattern) {
		if by, hidden := current.Hides(pattern); hidden {
			return "", fmt.Errorf("%s is hidden by the pattern %s: undo that instead", pattern, by)
		}
		return "", fmt.Errorf("%s is not hidden", pattern)
	}
	return pattern, s.Numbers.ChangeRules(ctx, func(r *rules.Rules) (*rules.Rules, error) { return r.WithoutHidden(pattern), nil })
}

// Find returns the stored pages that a name or a pattern means, to be shown before they are deleted.
func (s Site) Find(ctx context.Context, spelling string) (found []store.Entry, err error) {
	pattern, err := s.pattern(spelling)
	if err != nil {
		return nil, err
	}
	paths := []string{pattern}
	if isPattern(pattern) {
		if paths, err = s.Numbers.Paths(ctx, func(path string) bool { return rules.Matches(pattern, path) }); err != nil {
			return nil, err
		}
	}
	records, err := s.Numbers.Records(ctx, paths)
	for i, record := range records {
		if record != "" {
			found = append(found, store.Entry{Path: paths[i], Record: record})
		}
	}
	if err == nil && found == nil {
		err = fmt.Errorf("no page with counts matches %s", pattern)
	}
	return found, err
}

// Delete drops what Find found.
func (s Site) Delete(ctx context.Context, pages []store.Entry) error {
	return s.Numbers.Delete(ctx, store.PathsOf(pages))
}

func isPattern(text string) bool { return strings.Contains(text, "*") }

// pattern names a page, or with a * in it, spells a pattern as names are spelled.
func (s Site) pattern(spelling string) (string, error) {
	const wildcard = "\uf8f0" // stands in for *, which a name would hold as %2A
	spelling = strings.TrimSpace(spelling)
	name, err := s.Config.Pages.FromPath(strings.ReplaceAll(spelling, "*", wildcard))
	if strings.HasSuffix(spelling, "*") {
		name = strings.TrimSuffix(name, "/")
	}
	if isPattern(spelling) {
		name = strings.ReplaceAll(name, wildcard, "*")
	}
	return name, err
}
