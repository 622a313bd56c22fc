package titles

import (
	"context"
	"errors"
	"net/http"
	"path"
	"strconv"
	"strings"
	"time"
	"unicode"

	"github.com/tally/tally/internal/page"
	"github.com/tally/tally/store"
)

// How long a finding stands.
const (
	keepTitled     = 24 * time.Hour
	keepUntitled   = time.Hour // a draft may be published soon
	keepUnreadable = 10 * time.Minute
)

// noSuchPage is a name that no site has a page for.
const noSuchPage = "tallyprobe7f3k9q"

// errWithheld is an answer such as a firewall's 403, which says nothing about the page.
var errWithheld = errors.New("the site withholds the page")

// read asks the site about a page. If the site does not answer, what was known stands.
func (r *Reader) read(ctx context.Context, name string, known store.Title) store.Title {
	title, err := r.judgeSpellings(ctx, name)
	keep := keepUntitled
	switch {
	case err != nil:
		title, keep = known, keepUnreadable
	case title.Text != "":
		keep = keepTitled
	}
	title.Due = r.now().Add(keep).UTC().Truncate(time.Second)
	return title
}

// IsHashRoute reports whether a page is one that a server never sees, and so cannot be asked about.
func IsHashRoute(name string) bool { return strings.Contains(name, "#") }

// spellingsOf goes on past /a/, because GitHub Pages may serve only /a, and S3 only /a/index.html.
func spellingsOf(name string) []string {
	if bare, isFolder := strings.CutSuffix(name, "/"); isFolder && bare != "" {
		return []string{name, bare, name + "index.html"}
	}
	return []string{name}
}

func (r *Reader) judgeSpellings(ctx context.Context, name string) (store.Title, error) {
	if IsHashRoute(name) {
		return store.Title{}, nil
	}
	spellings := spellingsOf(name)
	first, found, err := r.judge(ctx, spellings[0])
	if found || (err != nil && !errors.Is(err, errWithheld)) {
		return first, err
	}
	for _, spelling := range spellings[1:] {
		if title, found, _ := r.judge(ctx, spelling); found {
			return title, nil
		}
	}
	return first, err
}

// judge reports whether the site has a page of its own at this spelling.
func (r *Reader) judge(ctx context.Context, spelling string) (title store.Title, found bool, err error) {
	home, err := r.landmark(ctx, r.site.Home)
	if err != nil {
		return title, false, err
	}
	got, err := r.fetch(ctx, page.URL(r.Origin(), spelling))
	switch {
	case err != nil:
		return title, false, err
	case got.status == http.StatusUnauthorized, got.status == http.StatusNotFound, got.status == http.StatusGone:
		return store.Title{Unlisted: strconv.Itoa(got.status)}, false, nil
	case got.status != http.StatusOK:
		return title, false, errWithheld
	case got.noindex && !home.noindex:
		return store.Title{Unlisted: "noindex"}, true, nil
	case got.title == "" || got.title == home.title || leadsElsewhere(spelling, got.link):
		return title, false, nil
	}
	if catchAll, err := r.isCatchAll(ctx, spelling, got.title); catchAll || err != nil {
		return title, false, err
	}
	return store.Title{Text: got.ownTitle(home.head), Link: got.link}, true, nil
}

// leadsElsewhere reports a redirect to another page, whose title this one must not borrow:
// WordPress guesses where an invented path should go. A page named by its number may redirect.
func leadsElsewhere(spelling, link string) bool {
	if _, err := strconv.Atoi(path.Base(spelling)); err == nil || strings.Contains(spelling, "?") {
		return false
	}
	stem := func(address string) string {
		name, _ := new(page.Namer).FromPath(address)
		return strings.TrimSuffix(strings.TrimSuffix(name, "/"), ".html")
	}
	return !strings.EqualFold(stem(spelling), stem(link))
}

// isCatchAll asks for a neighbour that cannot exist, and compares titles.
func (r *Reader) isCatchAll(ctx context.Context, spelling, title string) (bool, error) {
	neighbour, _, hasQuery := strings.Cut(spelling, "?")
	folder, last := path.Split(strings.TrimSuffix(neighbour, "/"))
	if !hasQuery {
		neighbour = folder + noSuchPage + spelling[len(folder)+len(last):]
	}
	other, err := r.landmark(ctx, neighbour)
	// Some catch-all pages make their title from the address.
	return strings.ReplaceAll(letters(other.title), noSuchPage, letters(last)) == letters(title) && other.title != "", err
}

func letters(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsPunct(r) || unicode.IsSpace(r) {
			return -1
		}
		return unicode.ToLower(r)
	}, text)
}
