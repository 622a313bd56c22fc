package page

import (
	"path"
	"slices"
	"strings"
)

// Many hosts serve one file at /a/, /a.html and /a/index. Such names are twins.
// Each stays a name of its own, because a page keeps the one that it is stored under.

const htmlEnding, indexEnding = ".html", "/index/"

// stemOf returns what twins have in common, such as "/a", and the query or hash route after it.
func stemOf(name string) (stem, rest string) {
	if end := strings.IndexAny(name, "?#"); end >= 0 {
		name, rest = name[:end], name[end:]
	}
	for _, ending := range [...]string{indexEnding, htmlEnding, "/"} {
		if stem, found := strings.CutSuffix(name, ending); found && !strings.HasSuffix(stem, "/") {
			return stem, rest
		}
	}
	return name, rest
}

// Family returns a text that is the same for a name and all its twins, and for no other.
func Family(name string) string {
	stem, rest := stemOf(name)
	return stem + rest
}

// twinsOf lists a name and its twins, the plainest first.
func twinsOf(name string) []string {
	stem, rest := stemOf(name)
	switch {
	case !strings.HasPrefix(name, "/"):
		return []string{name}
	case stem == "":
		return []string{"/" + rest, indexEnding + rest}
	case isFileExtension(path.Ext(stem)):
		return []string{stem + rest, stem + htmlEnding + rest, stem + indexEnding + rest}
	}
	return []string{stem + "/" + rest, stem + htmlEnding + rest, stem + indexEnding + rest}
}

// Spellings is the names under which a page may be stored.
type Spellings struct {
	// Names begins with the one that was asked for. The first that has counts is the page.
	Names []string
	// IfNew is the one to use if none has.
	IfNew string
}

// Spellings returns a page's name and those of its twins, all after any merge.
func (o *Overrides) Spellings(name string) Spellings {
	name = o.Resolve(name)
	s := Spellings{Names: []string{name}, IfNew: name}
	twins := twinsOf(name)
	if stem, _ := stemOf(name); strings.HasPrefix(name[len(stem):], indexEnding) {
		s.IfNew = o.Resolve(twins[0])
	}
	for _, twin := range twins {
		now := o.Resolve(twin)
		if !slices.Contains(s.Names, now) {
			s.Names = append(s.Names, now)
		}
		// What the owner has said of one spelling before its first view must hold for the page.
		if _, isHidden := o.hiddenFormerName(now); twin != name && (now != twin || isHidden) {
			s.IfNew = now
		}
	}
	return s
}

// Pick returns the name that the page goes by.
func (s Spellings) Pick(isStored func(name string) bool) string {
	if i := slices.IndexFunc(s.Names, isStored); i >= 0 {
		return s.Names[i]
	}
	return s.IfNew
}
