package rules

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
)

// maxHops is how often one page may have moved.
const maxHops = 16

// Resolve returns the name under which a page is counted now.
func (r *Rules) Resolve(path string) string {
	path, _ = r.follow(path)
	return path
}

// follow reports whether the moves come to an end. A page on which they do not, stays where it is.
func (r *Rules) follow(path string) (_ string, ends bool) {
	at := path
	for range maxHops {
		next := r.step(at)
		if next == at {
			return at, true
		}
		at = next
	}
	return path, false
}

// step applies the page's own rule, or else that of its nearest folder.
func (r *Rules) step(path string) string {
	if len(r.Moved) == 0 {
		return path
	}
	if to, moved := r.Moved[path]; moved && !isFolder(path) {
		return to
	}
	for end := len(path); end > 0; end-- {
		if path[end-1] != '/' {
			continue
		}
		if to, moved := r.Moved[path[:end]+"*"]; moved {
			// When /* moves to /blog/*, what is in /blog/ has arrived.
			if to = folderOf(to); len(to) <= end || !strings.HasPrefix(path, to) {
				return to + path[end:]
			}
		}
	}
	return path
}

func isFolder(name string) bool { return strings.HasSuffix(name, "/*") }

func folderOf(name string) string {
	if isFolder(name) {
		return name[:len(name)-1]
	}
	return name
}

// WithMove returns the rules with one more page or folder moved. Moving one back drops the earlier rule.
func (r *Rules) WithMove(from, to string) (*Rules, error) {
	if from == to {
		return nil, fmt.Errorf("both names mean %s", from)
	}
	if isFolder(from) != isFolder(to) || strings.Contains(folderOf(from)+folderOf(to), "*") {
		return nil, errors.New("give two pages, or two folders such as /old/* and /new/*")
	}
	if earlier, moved := r.Moved[from]; moved && earlier != to {
		return nil, fmt.Errorf("%s was merged into %s, which has its counts now: merge that into %s instead", from, earlier, to)
	}
	next := &Rules{Moved: map[string]string{}, Hidden: r.Hidden}
	maps.Copy(next.Moved, r.Moved)
	next.Moved[from] = to

	loops := func(name string) bool {
		_, ends := next.follow(name)
		return !ends
	}
	for _, earlier := range append([]string{to}, slices.Sorted(maps.Keys(r.Moved))...) {
		if earlier != from && loops(earlier) {
			delete(next.Moved, earlier)
		}
	}
	if loops(from) {
		return nil, fmt.Errorf("an earlier merge of a folder leads from %s back to %s: merge that folder back first", to, from)
	}
	return next, nil
}
