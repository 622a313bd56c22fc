package page

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
)

// Overrides is what the owner has decided about a site's pages: which have moved, and which are hidden.
// They never change once made, so they may be shared. The zero value has none.
type Overrides struct {
	// Moved takes an old name to its new one. "/old/*" to "/new/*" moves a whole folder,
	// and "/*.html" to "/*/" every page with that ending.
	Moved map[string]string `json:"moved,omitempty"`
	// Hidden holds names, and patterns in which * is any text.
	Hidden []string `json:"hidden,omitempty"`

	index
}

// ParseOverrides reads what String wrote, or "".
func ParseOverrides(text string) (*Overrides, error) {
	o := &Overrides{}
	if text == "" {
		return o, nil
	}
	if err := json.Unmarshal([]byte(text), o); err != nil {
		return nil, fmt.Errorf("the site's merged and hidden pages cannot be read: %w", err)
	}
	return o, nil
}

func (o *Overrides) String() string {
	text, _ := json.Marshal(o) // nothing in it can fail
	return string(text)
}

// Union returns the overrides of both. Where they disagree, o's stand, since counts have been moved by them already.
func (o *Overrides) Union(other *Overrides) (_ *Overrides, err error) {
	for _, from := range slices.Sorted(maps.Keys(other.Moved)) {
		if _, moved := o.Moved[from]; moved {
			continue
		}
		if o, err = o.WithMove(from, other.Moved[from]); err != nil {
			return nil, err
		}
	}
	return o.WithHidden(other.Hidden...), nil
}
