package e2e

import (
	"strings"
	"testing"
)

func TestSlugsNameTheSamePagesAsPaths(t *testing.T) {
	t.Parallel()
	c, _ := serve(t, settings{"TALLY_SLUG_PATH": "/blog/{slug}/"})
	c.post("/view", object{"slug": 42}).shows(object{"path": "/blog/42/", "views": 1})
	c.post("/view", object{"slug": "42", "visitor": "ann"}).shows(object{"path": "/blog/42/", "views": 2})
	c.view("/blog/hello", "ann").counts()
	c.view("/about/", "ann").counts()
	c.post("/react", object{"slug": 42, "kind": "like"}).shows(object{"path": "/blog/42/", "counted": true})

	want := object{"views": object{"42": 2, "hello": 1}}
	c.get("/views?slugs=42,hello").shows(want)
	c.get("/views?slug=42&slug=hello").shows(want)
	c.post("/views", object{"slugs": []any{42, "hello"}}).shows(want)
	c.get("/reactions?slug=42").shows(object{"path": "/blog/42/", "reactions": kinds(object{"like": 1})})
	c.get("/top").shows(object{"top": []object{
		{"path": "/blog/42/", "score": 2, "slug": "42"},
		{"path": "/blog/hello/", "score": 1, "slug": "hello"},
		{"path": "/about/", "score": 1},
	}})
}

func TestSlugIsReadAsAPathByDefault(t *testing.T) {
	t.Parallel()
	c, _ := serve(t, nil)
	const id = 9007199254740993 // too large for a float64
	c.post("/view", object{"slug": int64(id)}).shows(object{"path": "/9007199254740993/"})
	c.view("/about/", "ann").counts()
	c.get("/top").shows(object{"top": []object{
		{"path": "/about/", "score": 1},
		{"path": "/9007199254740993/", "score": 1, "slug": "9007199254740993"},
	}})
}

func TestKeptQueryParametersNameAPage(t *testing.T) {
	t.Parallel()
	c, _ := serve(t, settings{"TALLY_KEEP_QUERY": "id"})
	c.view("/read/?id=7&utm_source=feed", "ann").shows(object{"path": "/read/?id=7", "views": 1})
	c.view("/read/?id=8", "ann").shows(object{"path": "/read/?id=8", "views": 1})
	c.view("/?page_id=7", "ann").shows(object{"path": "/?page_id=7", "views": 1})
}

func TestPathMayHave512CharactersAfterDecoding(t *testing.T) {
	t.Parallel()
	c, _ := serve(t, nil)
	c.view("/"+strings.Repeat("%E8%AF%BB", 511), "ann").counts()
	c.view("/"+strings.Repeat("a", 512), "ann").refuses(400, "bad_request", "512")
}

func TestFullSiteRefusesNewPagesAndCountsKnownOnes(t *testing.T) {
	t.Parallel()
	c, redis := serve(t, settings{"TALLY_MAX_PAGES": "2", "TALLY_SITES": "docs=docs.test"})
	c.view("/a/", "ann").counts()
	c.react("/b/", "like", 1, "ticket").counts()
	changesNothing(t, redis, func() {
		c.view("/c/", "bob").refuses(400, "too_many_pages", "TALLY_MAX_PAGES")
		c.react("/c/", "like", 1, "ticket").refuses(400, "too_many_pages", "TALLY_MAX_PAGES")
	})
	c.view("/a/", "bob").counts()
	c.view("/b/", "bob").counts()
	c.post("/view", object{"path": "/c/", "site": "docs"}).counts()
}
