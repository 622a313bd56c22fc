package browser

import (
	"testing"

	"github.com/tally/tally/internal/testenv"
)

func TestScriptsCanCountReadAndRefresh(t *testing.T) {
	b := newBlog(t, pages{"/": script + card("/b/")}, testenv.Settings{"TALLY_SLUG_PATH": "/posts/{slug}/"})
	b.visit("/")
	b.Run(`Promise.all([tally.view(), tally.view("/a/"), tally.view({slug: "c"})])`)
	for _, path := range []string{"/", "/a/", "/posts/c/"} {
		b.has(path, 1, "views")
	}
	b.Expect(`tally.counts(["/a/", "/never/"]).then(answer => answer.views)`, map[string]int{"/a/": 1, "/never/": 0})
	b.Expect(`tally.view("/" + "x".repeat(600)).then(String)`, "undefined")

	b.addViews("/b/", 2)
	b.Run("tally.refresh()")
	b.Expect(`shown(".count")`, []string{"2"})
}

func TestVisitorCanArriveLate(t *testing.T) {
	b := newBlog(t, pages{"/a/": script + views}, testenv.Settings{"TALLY_REPEAT_WINDOW": "0"})
	b.addViews("/a/", 1)
	b.visit("/a/")
	b.wait(2)
	b.Run(`tally.setVisitor("visitor-0")`)
	b.wait(4)
	b.has("/a/", 2, "views")
	b.has("/a/", 1, "uniques")
}

func TestScriptCanNameItsSiteAndAPI(t *testing.T) {
	b := newBlog(t, pages{"/a/": views}, testenv.Settings{"TALLY_SITES": "docs=docs.blog.test"})
	b.post("/view", map[string]any{"site": "docs", "path": "/a/"}, new(any))
	b.visit("/a/")
	b.Run(`document.body.append(document.createRange().createContextualFragment(
		'<script src="` + b.url + `/widget.js" data-site="docs" data-api="` + b.direct + `"></script>'))`)
	b.Expect(`shown("#views")`, []string{"1"})
	b.sent()
}

func TestEventsCarryTheAnswers(t *testing.T) {
	b := newBlog(t, pages{"/a/": script + views + reactions})
	b.RunFirst(`window.heard = {};
		document.addEventListener("tally:ready", () => heard.ready = typeof tally.view);
		for (const name of ["counts", "view", "react"]) document.addEventListener("tally:" + name, event => heard[name] = event.detail)`)
	b.read("/a/")
	b.react("like")
	b.Expect("[heard.ready, heard.counts.sitePv, heard.view.views, heard.react.mine.like]", []any{"function", 0, 1, 1})
}
