// Package reaction describes the kinds of reaction that readers can give.
package reaction

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

const (
	maxKinds     = 16
	maxPerReader = 1000
)

// Kind is one reaction button.
type Kind struct {
	Name   string
	Max    int      // how many one reader may give to a page
	Rivals []string // the kinds that it excludes
}

// Kinds lists a service's reactions, in the order of its settings.
type Kinds []Kind

// UnmarshalText reads a list such as "like|dislike,love,clap*10", where "|"
// joins kinds that exclude each other and "*10" allows ten for each reader.
func (k *Kinds) UnmarshalText(text []byte) error {
	var kinds Kinds
	for group := range strings.SplitSeq(string(text), ",") {
		if strings.TrimSpace(group) == "" {
			continue
		}
		first := len(kinds)
		for entry := range strings.SplitSeq(group, "|") {
			kind, err := parseKind(entry)
			if err != nil {
				return err
			}
			if _, taken := kinds.Find(kind.Name); taken {
				return fmt.Errorf("%q is listed twice; list each kind once", kind.Name)
			}
			for i := first; i < len(kinds); i++ {
				kinds[i].Rivals = append(kinds[i].Rivals, kind.Name)
				kind.Rivals = append(kind.Rivals, kinds[i].Name)
			}
			kinds = append(kinds, kind)
		}
	}
	if len(kinds) == 0 || len(kinds) > maxKinds {
		return fmt.Errorf("it has %d kinds; list 1 to %d, as in like|dislike,love,clap*10", len(kinds), maxKinds)
	}
	*k = kinds
	return nil
}

func parseKind(entry string) (Kind, error) {
	name, maxText, repeatable := strings.Cut(entry, "*")
	kind := Kind{Name: strings.TrimSpace(name), Max: 1}
	if err := checkName(kind.Name); err != nil {
		return Kind{}, err
	}
	if repeatable {
		var err error
		kind.Max, err = strconv.Atoi(strings.TrimSpace(maxText))
		if err != nil || kind.Max < 1 || kind.Max > maxPerReader {
			return Kind{}, fmt.Errorf("%q needs a number from 1 to %d after the *, as in clap*10", kind.Name, maxPerReader)
		}
	}
	return kind, nil
}

// Find looks a kind up by name. An emoji matches with or without U+FE0F,
// which some keyboards add and others do not.
func (k Kinds) Find(name string) (Kind, bool) {
	i := slices.IndexFunc(k, func(kind Kind) bool { return kind.Name == name })
	if i < 0 {
		name = withoutSelector(name)
		i = slices.IndexFunc(k, func(kind Kind) bool { return withoutSelector(kind.Name) == name })
	}
	if i < 0 {
		return Kind{}, false
	}
	return k[i], true
}

// Names lists the kinds' names, in order.
func (k Kinds) Names() []string {
	names := make([]string, len(k))
	for i, kind := range k {
		names[i] = kind.Name
	}
	return names
}

// Allowed returns what one reader may hold of the wanted reactions, with an entry for every kind.
// It refuses nothing, because a browser may have kept them since before the settings changed.
//   - A number is cut to the kind's maximum.
//   - Of kinds that exclude each other, the first in the settings stays.
//   - A name that is not a kind is left out.
func (k Kinds) Allowed(wanted map[string]int) map[string]int {
	allowed := make(map[string]int, len(k))
	for _, kind := range k {
		allowed[kind.Name] = 0
	}
	for name, count := range wanted {
		if kind, known := k.Find(name); known && count > 0 {
			allowed[kind.Name] = min(count, kind.Max)
		}
	}
	for _, kind := range k {
		for _, rival := range kind.Rivals {
			if allowed[kind.Name] > 0 {
				allowed[rival] = 0
			}
		}
	}
	return allowed
}

// Slot gives the kind that Waline calls reaction0, reaction1 and so on: the
// kinds in the order of the settings.
func (k Kinds) Slot(n int) (Kind, bool) {
	if n < 0 || n >= len(k) {
		return Kind{}, false
	}
	return k[n], true
}
