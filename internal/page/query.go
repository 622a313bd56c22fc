package page

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
)

// wordPressParameters name a post or a page by its number, on the home page.
var wordPressParameters = []string{"p", "page_id"}

// parameterNames checks the names and sorts them, so that neither the order in
// a link nor the order in the settings changes a page's name.
func parameterNames(names []string) ([]string, error) {
	for _, name := range names {
		if name == "" || strings.ContainsAny(name, querySyntax+"=") || strings.ContainsFunc(name, unicode.IsSpace) {
			return nil, fmt.Errorf("%.40q is not the name of a query parameter; list bare names, as in id,lang", name)
		}
	}
	return slices.Compact(slices.Sorted(slices.Values(names))), nil
}

// withQuery adds to a path's name the parameters that name a page.
func (n *Namer) withQuery(name, query string) (string, error) {
	separator := "?"
	if name == "/" || slices.Contains(n.homes, name) {
		for _, key := range wordPressParameters {
			if id := parameter(query, key); isNumber(id) && !slices.Contains(n.keep, key) {
				name += separator + key + "=" + id
				separator = "&"
			}
		}
	}
	for _, key := range n.keep {
		value := parameter(query, key)
		if strings.ContainsFunc(value, unicode.IsControl) {
			return "", errControl
		}
		if value != "" {
			name += separator + key + "=" + escape(compose(value), querySyntax)
			separator = "&"
		}
	}
	return name, nil
}

// parameter gives the decoded first value of key in the query, or "".
func parameter(query, key string) string {
	for pair := range strings.SplitSeq(query, "&") {
		if k, value, _ := strings.Cut(pair, "="); unescape(k) == key {
			return strings.TrimSpace(unescape(strings.ReplaceAll(value, "+", " ")))
		}
	}
	return ""
}

func isNumber(s string) bool {
	return s != "" && strings.Trim(s, "0123456789") == ""
}
