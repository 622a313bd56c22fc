package browser

import (
	"html"
	"net/url"
	"strconv"
	"testing"
)

const markup = `<img src=x onerror=alert(1)>`

func TestTopListsOnlyRealPublicPagesAsText(t *testing.T) {
	b := newBlog(t, pages{
		"/":           "<title>Home</title>" + script + "<tally-top></tally-top>",
		"/a/":         "<title>" + html.EscapeString(markup) + "</title>",
		"/\"><b>b/":   "<title>Odd path</title>",
		"/the-draft/": `<title>Draft</title><meta name="robots" content="noindex">`,
	})
	b.addViews("/invented/", 1000)
	b.addViews("/the-draft/", 5)
	b.addViews("/a/", 3)
	b.addViews("/\"><b>b/", 2)
	b.visit("/")
	b.Expect(rankingOnceTitled, []string{markup, "Odd path"})
	b.Expect(`inside("tally-top", "a").map(link => decodeURI(link.pathname))`, []string{"/a/", "/\"><b>b/"})
	b.Expect(`inside("tally-top", "img, b").length`, 0)
	b.Expect(`fetch("`+b.url+`/top").then(response => response.json()).then(({top}) => top.map(entry => entry.score))`, []int{3, 2})
}

// On a busy machine, /top may answer before it has read the titles.
const rankingOnceTitled = `Promise.resolve(tally.refresh()).then(() => clock.pass(0)).then(ranking)`

func TestTopFollowsItsAttributes(t *testing.T) {
	b := newBlog(t, pages{
		"/":         "<title>Home</title>" + script + `<tally-top by="reactions" period="week" limit="2" prefix="/posts/"></tally-top>`,
		"/posts/a/": "<title>A</title>", "/posts/b/": "<title>B</title>", "/posts/c/": "<title>C</title>", "/about/": "<title>About</title>",
	})
	for i, path := range []string{"/posts/a/", "/posts/b/", "/posts/c/", "/about/"} {
		b.addReactions(path, "like", i+1)
	}
	b.addViews("/posts/a/", 1)
	b.visit("/")
	b.Expect(rankingOnceTitled, []string{"C", "B"})
	b.Run(`document.querySelector("tally-top").setAttribute("by", "views")`)
	b.Expect("ranking()", []string{"A"})
}

func TestBadgeShowsItsLabelAsTextAndCountsNothing(t *testing.T) {
	b := newBlog(t, nil)
	b.addViews("/a/", 42)
	b.Open(b.url + "/badge.svg?path=/a/&label=" + url.QueryEscape(markup))
	b.Expect(`shown("text").includes(`+strconv.Quote(markup)+`) && shown("text").includes("42")`, true)
	b.Expect(`document.querySelectorAll("img, script, parsererror").length`, 0)
	b.has("/a/", 42, "views")
}
