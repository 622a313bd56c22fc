// Package rules holds what the owner has decided about a site's pages: which have moved, and which are hidden.
package rules

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"
)

// Rules never change once made, so they may be shared. The zero value has none.
type Rules struct {
	// Moved takes an old name to its new one. "/old/*" to "/new/*" moves a whole folder.
	Moved map[string]string `json:"moved,omitempty"`
	// Hidden holds names, and patterns in which * is any text.
	Hidden []string `json:"hidden,omitempty"`

	reversing sync.Once
	movedTo   map[string][]string // Moved the other way round, made on first use
}

// Parse reads what String wrote, or "".
func Parse(text string) (*Rules, error) {
	r := &Rules{}
	if text == "" {
		return r, nil
	}
	if err := json.Unmarshal([]byte(text), r); err != nil {
		return nil, fmt.Errorf("the site's rules are damaged: %w", err)
	}
	return r, nil
}

func (r *Rules) String() string {
	text, _ := json.Marshal(r) // nothing in it can fail
	return string(text)
}

// Union returns the rules of both. Where they disagree, r's stand, since its counts have moved by them.
func (r *Rules) Union(other *Rules) (_ *Rules, err error) {
	for _, from := range slices.Sorted(maps.Keys(other.Moved)) {
		if _, moved := r.Moved[from]; moved {
			continue
		}
		if r, err = r.WithMove(from, other.Moved[from]); err != nil {
			return nil, err
		}
	}
	for _, pattern := range other.Hidden {
		r = r.WithHidden(pattern)
	}
	return r, nil
}

// Hides returns the first pattern that hides a page.
func (r *Rules) Hides(path string) (pattern string, hidden bool) {
	for _, pattern := range r.Hidden {
		if Matches(pattern, path) {
			return pattern, true
		}
	}
	return "", false
}

// WithHidden returns the rules with one more page or pattern hidden.
func (r *Rules) WithHidden(pattern string) *Rules {
	next := r.WithoutHidden(pattern)
	next.Hidden = append(next.Hidden, pattern)
	slices.Sort(next.Hidden)
	return next
}

// WithoutHidden undoes WithHidden.
func (r *Rules) WithoutHidden(pattern string) *Rules {
	others := slices.DeleteFunc(slices.Clone(r.Hidden), func(hidden string) bool { return hidden == pattern })
	return &Rules{Moved: r.Moved, Hidden: others}
}

// Matches reports whether a page's name fits a pattern, in which * is any text, slashes included.
func Matches(pattern, path string) bool {
	start, pattern, wild := strings.Cut(pattern, "*")
	path, ok := strings.CutPrefix(path, start)
	if !wild {
		return ok && path == ""
	}
	for ok {
		var part string
		if part, pattern, wild = strings.Cut(pattern, "*"); !wild {
			return strings.HasSuffix(path, part)
		}
		_, path, ok = strings.Cut(path, part)
	}
	return false
}
