package manage

import (
	"context"
	"maps"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/tally/tally/internal/page"
	"github.com/tally/tally/internal/refusal"
	"github.com/tally/tally/internal/site"
	"github.com/tally/tally/store"
)

// bareAddress matches an address as a browser shows it, such as example.com/post/.
var bareAddress = regexp.MustCompile(`^(?i)(localhost|([\pL\pN-]+\.)+\pL{2,}|\d+(\.\d+){3})(:\d+)?/`)

// asAddress reports whether text is a path or an address, and gives it as page.Namer takes it.
func (m Manager) asAddress(text string) (address string, isAddress bool) {
	first, rest, _ := strings.Cut(text, "/")
	switch {
	case strings.HasPrefix(text, "/"), strings.HasSuffix(first, ":") && strings.HasPrefix(rest, "/"):
		return text, true
	case bareAddress.MatchString(text), m.Site.Has(first):
		return "https://" + text, true
	}
	return text, false
}

// name gives the name of the page, or the pattern, that the owner has typed as a path, an address or a slug.
func (m Manager) name(ctx context.Context, typed string) (string, error) {
	typed = strings.TrimSpace(typed)
	text, isAddress := m.asAddress(typed)
	host := site.HostOf(text)
	switch other, isKnown := m.Config.Sites.ForHost(host); {
	case isKnown && other != m.Site:
		return "", refusal.Mistake("%.200s is on the site %s, not on %s: choose that site first", typed, other.Name, m.Site.Name)
	case text != typed && !isKnown && !site.IsLocal(host) && len(m.Site.Hosts) > 0: // such as node.js/intro
		return "", refusal.Mistake("%.200s does not begin with one of the site's hosts: give a path that begins with /", typed)
	case page.IsPattern(text) && (isAddress || !hasSpace(text)):
		return m.pattern(text)
	case isAddress || text == "":
		return m.Config.Pages.FromPath(text)
	}
	return m.nameOfSlug(ctx, text)
}

// isBareSlug reports whether the owner has typed a slug that no TALLY_SLUG_PATH turns into an address.
func (m Manager) isBareSlug(typed string) bool {
	_, isAddress := m.asAddress(strings.TrimSpace(typed))
	return !isAddress && !m.Config.Pages.HasSlugPath()
}

func hasSpace(text string) bool { return strings.ContainsFunc(text, unicode.IsSpace) }

// pattern tidies a text as a path is tidied, and keeps its stars.
func (m Manager) pattern(text string) (string, error) {
	const wildcard = "\uf8f0" // stands in for *, which a name would hold as %2A
	name, err := m.Config.Pages.FromPath(strings.ReplaceAll(text, "*", wildcard))
	if strings.HasSuffix(text, "*") {
		name = strings.TrimSuffix(name, "/")
	}
	return strings.ReplaceAll(name, wildcard, "*"), err
}

// nameOfSlug refuses a title, which would otherwise name a new page that no reader ever opens.
func (m Manager) nameOfSlug(ctx context.Context, text string) (string, error) {
	name, invalid := m.Config.Pages.FromSlug(text)
	if asPath, err := m.Config.Pages.FromPath(text); invalid == nil && err == nil {
		counts, err := m.numbers().Counts(ctx, []string{name, asPath})
		switch {
		case err != nil || counts.Pages[0] != "":
			return name, err
		case counts.Pages[1].NamedBySlug(): // it has yet to move under TALLY_SLUG_PATH
			return asPath, nil
		case counts.Pages[1] != "" && strings.Contains(text, "/"): // a path without its first slash
			return asPath, nil
		}
	}
	titled, err := m.numbers().PathsByTitle(ctx, func(title store.Title) bool { return folded(title.Text) == folded(text) })
	if err != nil {
		return "", err
	}
	if len(titled) > 0 {
		return "", refusal.Mistake("%.200q is a page's title: give its path, %s", text, slices.Min(slices.Collect(maps.Keys(titled))))
	}
	if hasSpace(text) {
		return "", refusal.Mistake("%.200q looks like a title: give the page's path or address, such as /posts/hello/", text)
	}
	return name, invalid
}

// spelled is name, and gives a single page the spelling that it is stored under.
func (m Manager) spelled(ctx context.Context, typed string) (string, error) {
	name, err := m.name(ctx, typed)
	if err != nil || page.IsPattern(name) {
		return name, err
	}
	pages, err := m.numbers().Spelled(ctx, []string{name})
	if err != nil {
		return "", err
	}
	return pages[0].Path, nil
}

// withoutStars is for a text that names one page, in which a star is only a star.
func withoutStars(typed string) string { return strings.ReplaceAll(typed, "*", "%2A") }
