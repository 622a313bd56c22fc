// Package page decides which page a path, address or slug means.
//
// Every spelling of a page gets one name, which begins with "/" and is its own
// name when sent again. A name may be a substring of the text it came from, so clone it to keep it.
package page

import (
	"fmt"
	"path"
	"strings"
	"unicode/utf8"

	"github.com/tally/tally/internal/refusal"
)

const (
	maxChars    = 512
	maxRawBytes = 8 << 10
)

// ErrTooLong refuses a path, slug or prefix. Like every error about one, it is a *refusal.Refusal.
var ErrTooLong = refusal.Mistake("invalid page: it is longer than %d characters; send a shorter one", maxChars)

var (
	errEmpty   = refusal.Mistake("invalid page: the path is empty; send one such as /posts/hello/")
	errControl = refusal.Mistake("invalid page: it holds a control character, such as a line break; remove that")
	errScheme  = refusal.Mistake("invalid page: send a path that begins with /, or an http:// or https:// address")
)

// Options say how a site's addresses name its pages.
type Options struct {
	// KeepQuery lists the query parameters that name a page.
	KeepQuery []string
	// SlugPath is the path of a slug's page, such as /blog/{slug}/.
	SlugPath string
	// Homes lists the paths of home pages besides "/". WordPress's numeric
	// ?p= and ?page_id= name a page only on a home page.
	Homes []string
}

// Namer names pages. Its zero value follows the default rules, and it is safe
// for concurrent use.
type Namer struct {
	keep  []string
	homes []string
	slugs *slugTemplate // nil: a slug is read as a path
}

// NewNamer checks the options and returns a Namer that follows them.
func NewNamer(opts Options) (*Namer, error) {
	n := new(Namer)
	var err error
	if n.keep, err = parameterNames(opts.KeepQuery); err != nil {
		return nil, err
	}
	for _, raw := range opts.Homes {
		home, err := n.FromPath(raw)
		if err != nil {
			return nil, fmt.Errorf("home page: %w", err)
		}
		n.homes = append(n.homes, home)
	}
	if opts.SlugPath != "" {
		if n.slugs, err = n.parseSlugTemplate(opts.SlugPath); err != nil {
			return nil, err
		}
	}
	return n, nil
}

// FromPath names the page at a path or a whole address.
func (n *Namer) FromPath(raw string) (string, error) {
	if isPlainName(raw) {
		return raw, nil
	}
	if len(raw) > maxRawBytes {
		return "", ErrTooLong
	}
	raw = strings.TrimSpace(raw)
	if raw == "" {
		return "", errEmpty
	}
	raw, err := withoutOrigin(raw)
	if err != nil {
		return "", err
	}
	raw, fragment, _ := strings.Cut(raw, "#")
	name, err := n.locate(raw)
	if err != nil {
		return "", err
	}

	// Docsify and other hash routers keep the page after #/ or #!/.
	if route := strings.TrimPrefix(fragment, "!"); strings.HasPrefix(route, "/") {
		route, _, _ = strings.Cut(route, "#")
		if route, err = n.locate(route); err != nil {
			return "", err
		}
		if route != "/" {
			name += "#" + route
		}
	}
	return withinLimit(name)
}

// locate names a path with its query.
func (n *Namer) locate(raw string) (string, error) {
	rawPath, query, _ := strings.Cut(raw, "?")
	name, err := pathName(rawPath)
	if err != nil || query == "" {
		return name, err
	}
	return n.withQuery(name, query)
}

// pathName gives the one spelling of a path: a file ends without a slash,
// anything else with one.
func pathName(raw string) (string, error) {
	text, err := decode(raw)
	if err != nil {
		return "", err
	}
	name := escape(compose(path.Clean(rooted(text))), pathSyntax)
	for isIndex(path.Base(name)) {
		name = path.Dir(name)
	}
	if name == "/" || isFileExtension(path.Ext(name)) {
		return name, nil
	}
	if folder, ok := strings.CutSuffix(raw, "/"); ok && folder == name {
		return raw, nil // The usual case needs no allocation.
	}
	return name + "/", nil
}

// withoutOrigin drops the scheme and host of a web address, and refuses other schemes.
func withoutOrigin(raw string) (string, error) {
	colon := strings.IndexAny(raw, ":/?#")
	if colon < 0 || raw[colon] != ':' || !isLetter(raw[0]) {
		return raw, nil
	}
	scheme := raw[:colon]
	rest, hasHost := strings.CutPrefix(raw[colon:], "://")
	isWeb := strings.EqualFold(scheme, "https") || strings.EqualFold(scheme, "http")
	if !isWeb || !hasHost {
		return "", errScheme
	}
	if hostEnd := strings.IndexAny(rest, "/?#"); hostEnd >= 0 {
		return rest[hostEnd:], nil
	}
	return "/", nil
}

// withinLimit counts an escape as one character and a trailing slash as none,
// so that nothing added to a name can push it over the limit.
func withinLimit(name string) (string, error) {
	chars := utf8.RuneCountInString(strings.TrimSuffix(name, "/")) - 2*strings.Count(name, "%")
	if chars > maxChars {
		return "", ErrTooLong
	}
	return name, nil
}

func rooted(p string) string {
	if strings.HasPrefix(p, "/") {
		return p
	}
	return "/" + p
}

// isPlainName spots the usual case, such as /posts/hello-world/, which no rule would change.
func isPlainName(raw string) bool {
	previous := byte(0)
	for i := range len(raw) {
		c := raw[i]
		if !isLetter(c) && !isDigit(c) && c != '-' && (c != '/' || previous == '/') {
			return false
		}
		previous = c
	}
	return previous == '/' && raw[0] == '/' && len(raw) <= maxChars
}

func isIndex(file string) bool {
	return file == "index.html" || file == "index.htm" || file == "index.php"
}

// isFileExtension tells ".html" and ".mp3" from the ".26" of "go-1.26".
func isFileExtension(ext string) bool {
	if len(ext) < len(".c") || len(ext) > len(".xhtml") || !isLetter(ext[1]) {
		return false
	}
	for i := 2; i < len(ext); i++ {
		if !isLetter(ext[i]) && !isDigit(ext[i]) {
			return false
		}
	}
	return true
}
