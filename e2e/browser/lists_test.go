package browser

import (
	"fmt"
	"strings"
	"testing"

	"github.com/tally/tally/internal/testenv"
)

func cards(n int, pathFormat string) string {
	var list strings.Builder
	for i := range n {
		list.WriteString(card(fmt.Sprintf(pathFormat, i)))
	}
	return list.String()
}

func TestTenCardsCostOneReadAndMoveNoCount(t *testing.T) {
	b := newBlog(t, pages{"/": script + cards(10, "/%d/")})
	for i := range 10 {
		b.addViews(fmt.Sprintf("/%d/", i), i)
	}
	b.read("/")
	b.Expect(`shown(".count").join("")`, "0123456789")
	b.sent("POST /views", "POST /view")
	for i := range 10 {
		b.has(fmt.Sprintf("/%d/", i), i, "views")
	}
}

func TestManyCardsCostAsFewReadsAsPossible(t *testing.T) {
	path := "/posts/" + strings.Repeat("长", 40) + "-%d/" // too much for a URL, or for keepalive's 64 KB
	b := newBlog(t, pages{"/": script + cards(250, path) + cards(250, path)})
	b.addViews(fmt.Sprintf(path, 249), 2)
	b.visit("/")
	b.Expect(`[shown(".count").length, shown(".count").at(-1)]`, []any{500, "2"})
	b.sent("POST /views", "POST /views", "POST /views")
}

func TestCardsAddedLaterShareOneRead(t *testing.T) {
	b := newBlog(t, pages{"/": script + "<ul>" + card("/a/") + "</ul>"})
	b.addViews("/b/", 2)
	b.addViews("/c/", 3)
	b.visit("/")
	b.sent("POST /views")
	b.Run("for (const card of ['" + card("/b/") + "', '" + card("/c/") + "']) document.querySelector('ul').insertAdjacentHTML('beforeend', card)")
	b.Expect(`shown(".count")`, []string{"0", "2", "3"})
	b.sent("POST /views")

	// A framework reuses an element for another post.
	b.Run(`document.querySelector(".count").dataset.viewsPath = "/c/"`)
	b.Expect(`shown(".count")`, []string{"3", "2", "3"})
}

func TestCardsShowAnyNumberByPathOrSlug(t *testing.T) {
	b := newBlog(t, pages{
		"/": script + `
		<span data-views-slug="a" hidden>Read <b data-views-value></b> times</span>
		<span data-views-path="/posts/a/" data-tally="uniques" hidden></span>
		<span data-views-slug="a" data-tally="love" hidden></span>
		<span data-views-slug="a" data-tally="no-such-kind" hidden></span>`,
	}, testenv.Settings{"TALLY_SLUG_PATH": "/posts/{slug}/"})
	b.addViews("/posts/a/", 3)
	b.addReactions("/posts/a/", "love", 2)
	b.visit("/")
	b.Expect(`shown("span")`, []string{"Read 3 times", "3", "2"})
	b.sent("POST /views")
}

func TestCardsAreSortedAndTiesKeepTheirOrder(t *testing.T) {
	list := card("/a/") + card("/b/") + card("/c/") + card("/d/")
	b := newBlog(t, pages{"/": script + `<ul data-tally-sort="views">` + list + `</ul><ol data-tally-sort="reactions">` + list + "</ol>"})
	b.addViews("/c/", 10)
	b.addViews("/b/", 9)
	b.addReactions("/d/", "like", 2)
	b.addReactions("/d/", "clap", 2)
	b.addReactions("/b/", "love", 3)
	b.addReactions("/c/", "dislike", 5)
	b.visit("/")
	b.Expect(`["ul", "ol"].map(list => [...document.querySelector(list).children].map(card => card.dataset.name).join(" "))`,
		[]string{"/c/ /b/ /a/ /d/", "/d/ /b/ /a/ /c/"})
	b.sent("POST /views")
}

func TestNumbersFollowThePagesLanguage(t *testing.T) {
	numbers := script + card("/a/") + `<div data-tally-format="compact">` + card("/a/") + "</div>"
	b := newBlog(t, pages{
		"/en/": `<html lang="en">` + numbers, "/pt/": `<html lang="pt-BR">` + numbers, "/malformed/": `<html lang="en_US">` + numbers,
	})
	b.addViews("/a/", 1200)
	for path, want := range map[string][]string{"/en/": {"1,200", "1.2K"}, "/pt/": {"1.200", "1,2\u00a0mil"}} {
		b.visit(path)
		b.Expect(`shown(".count")`, want)
	}
	b.visit("/malformed/")
	b.Expect(`shown(".count").length`, 2)
}
