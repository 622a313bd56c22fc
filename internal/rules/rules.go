// Package rules holds what the owner has decided about a site's pages: which have moved, and which are hidden.
package rules

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
)

// Rules never change once made, so they may be shared. The zero value has none.
type Rules struct {
	// Moved takes an old name to its new one. "/old/*" to "/new/*" moves a whole folder,
	// and "/*.html" to "/*/" every page with that ending.
	Moved map[string]string `json:"moved,omitempty"`
	// Hidden holds names, and patterns in which * is any text.
	Hidden []string `json:"hidden,omitempty"`

	index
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
	return r.WithHidden(other.Hidden...), nil
}
