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

// Why a page that the site has stays out of rankings. One that it lacks has the status of the answer instead.
// A list or a duplicate keeps its title, which shows that nobody invented it.
const (
	unlistedAsNoindex   = "noindex"
	unlistedAsList      = "list"
	unlistedAsDuplicate = "duplicate"
)

// noSuchPage is a name that no site has a page for.
const noSuchPage = "tallyprobe7f3k9q"

// errWithheld is an answer such as a firewall's 403, which says nothing about the page.
var errWithheld = errors.New("the site withholds the page")

// read asks the site about a page. If the site does not answer, what was known stands.
func (e *examiner) read(ctx context.Context, name string, known store.Title) store.Title {
	title, _ := e.examine(ctx, name, known)
	return title
}

// examine is read, and also says why the site gave no answer.
func (e *examiner) examine(ctx context.Context, name string, known store.Title) (store.Title, error) {
	title, err := e.judgeSpellings(ctx, name)
	if title.Unlisted == "" && e.isListing(name) {
		title.Unlisted = unlistedAsList
	}
	keep := keepUntitled
	switch {
	case err != nil:
		title, keep = known, keepUnreadable
		title.Unanswered = !known.IsRead() && !isLasting(err)
	case title.Text != "":
		keep = keepTitled
	}
	title.Due = e.now().Add(keep).UTC().Truncate(time.Second)
	return title, err
}

// isLasting reports whether asking again would fail in the same way.
func isLasting(err error) bool {
	return errors.Is(err, errWithheld) || errors.As(err, new(redirectError))
}

func (e *examiner) judgeSpellings(ctx context.Context, name string) (store.Title, error) {
	if IsHashRoute(name) {
		return store.Title{}, nil
	}
	spellings := spellingsOf(name)
	first, found, err := e.judge(ctx, spellings[0])
	if found || (err != nil && !errors.Is(err, errWithheld)) {
		return first, err
	}
	for _, spelling := range spellings[1:] {
		if title, found, _ := e.judge(ctx, spelling); found {
			return title, nil
		}
	}
	return first, err
}

// judge reports whether the site has a page of its own at this spelling.
func (e *examiner) judge(ctx context.Context, spelling string) (title store.Title, found bool, err error) {
	home, err := e.landmark(ctx, e.homeLink())
	if err != nil {
		return title, false, err
	}
	got, err := e.fetch(ctx, page.URL(e.Origin(), spelling))
	switch {
	case err != nil:
		return title, false, err
	case got.status == http.StatusUnauthorized, got.status == http.StatusNotFound, got.status == http.StatusGone:
		return store.Title{Unlisted: strconv.Itoa(got.status)}, false, nil
	case got.status != http.StatusOK:
		return title, false, errWithheld
	case got.noindex && !home.noindex:
		return store.Title{Unlisted: unlistedAsNoindex}, true, nil
	case got.title == "" || got.title == home.title || leadsElsewhere(spelling, got.link()):
		return title, false, nil
	}
	if catchAll, err := e.isCatchAll(ctx, spelling, got.title); catchAll || err != nil {
		return title, false, err
	}
	title = store.Title{Text: got.ownTitle(home.head), Link: got.link()}
	switch {
	case e.leadsToPageTwo(got):
		title.Unlisted = unlistedAsList
	case !isNumbered(spelling) && e.isDuplicate(ctx, got, home):
		title.Unlisted = unlistedAsDuplicate
	}
	return title, true, nil
}

// isNumbered reports whether a page is named by a number or a query. A CMS counts under such a name, while it shows readers another.
func isNumbered(spelling string) bool {
	_, err := strconv.Atoi(path.Base(stem(spelling)))
	return err == nil || strings.Contains(spelling, "?")
}

// leadsElsewhere reports a redirect to another page, whose title this one must not borrow:
// WordPress guesses where an invented path should go.
func leadsElsewhere(spelling, link string) bool {
	return !isNumbered(spelling) && !strings.EqualFold(stemOfLink(spelling), stemOfLink(link))
}

// isCatchAll asks for a neighbour that cannot exist, and compares titles.
func (e *examiner) isCatchAll(ctx context.Context, spelling, title string) (bool, error) {
	neighbour, _, hasQuery := strings.Cut(spelling, "?")
	folder, last := path.Split(stem(neighbour))
	if !hasQuery {
		neighbour = folder + noSuchPage + spelling[len(folder)+len(last):]
	}
	other, err := e.landmark(ctx, page.URL("", neighbour))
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
