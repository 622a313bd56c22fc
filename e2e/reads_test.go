package e2e

import (
	"net/url"
	"strings"
	"testing"
	"time"

	"github.com/tally/tally/internal/testenv"
)

func TestBatchIsKeyedByTheSpellingAskedFor(t *testing.T) {
	t.Parallel()
	c, _ := serve(t, nil)
	const encoded = "/%E8%AF%BB%E4%B9%A6/"
	c.view(encoded, "ann").shows(object{"path": "/读书/"})
	c.view("/one,two/", "ann").counts()

	want := object{"views": object{"/读书": 1, encoded: 1, "/one,two": 1}}
	paths := []string{"/读书", encoded, "/one,two"}
	c.get("/views?" + url.Values{"path": paths}.Encode()).shows(want)
	c.post("/views", object{"paths": paths}).shows(want)
}

func TestBatchIncludesOnlyWhatIsAskedFor(t *testing.T) {
	t.Parallel()
	c, _ := serve(t, nil)
	c.view("/a/", "ann").counts()
	c.view("/a/", "").counts()
	c.react("/a/", "like", 1, "ticket").counts()

	everything := object{
		"views":     object{"/a": 2, "/never/": 0},
		"uniques":   object{"/a": 1, "/never/": 0},
		"reactions": object{"/a": kinds(object{"like": 1}), "/never/": kinds(nil)},
		"sitePv":    2, "siteUv": 1,
	}
	c.get("/views?paths=/a,/never/&include=uniques,reactions").shows(everything)
	c.post("/views", object{"paths": []string{"/a", "/never/"}, "include": []string{"uniques", "reactions"}}).shows(everything)
	c.get("/views?paths=/a&include=uniques").shows(object{"uniques": object{"/a": 1}, "reactions": nil})
	c.get("/views?paths=/a").shows(object{"uniques": nil, "reactions": nil})

	totals := object{"views": object{}, "sitePv": 2, "siteUv": 1}
	c.get("/views").shows(totals)
	c.post("/views", object{}).shows(totals)
}

func TestPostedBatchTakesAHundredOfTheLongestPaths(t *testing.T) {
	t.Parallel()
	c, _ := serve(t, nil)
	paths, want := numbered("/"+strings.Repeat("%%E8%%AF%%BB", 508)+"%02d/", 100), object{}
	for _, path := range paths {
		want[path] = 0
	}
	c.post("/views", object{"paths": paths}).shows(object{"views": want})
}

func TestListPageMovesNoCounts(t *testing.T) {
	t.Parallel()
	c, redis := serve(t, nil)
	posts := numbered("/posts/%d/", 10)
	c.view(posts[0], "ann").counts()
	changesNothing(t, redis, func() {
		c.get("/views?paths=" + strings.Join(posts, ",")).shows(object{"sitePv": 1})
		c.post("/views", object{"paths": posts}).shows(object{"sitePv": 1})
		c.get("/reactions?path=/posts/9").shows(object{"path": "/posts/9/", "reactions": kinds(nil)})
	})
}

func TestWriteShowsInItsInstancesReadsAtOnce(t *testing.T) {
	t.Parallel()
	c, _ := serve(t, settings{"TALLY_TIMEZONE": zoneAtNoon()})
	for i, reader := range []string{"ann", "bob", "cy"} {
		n := i + 1
		c.view("/a/", reader).counts()
		c.get("/views?paths=/a/").shows(object{"views": object{"/a/": n}, "sitePv": n})
		c.get("/views?paths=/b/").shows(object{"sitePv": n})
		c.get("/top").shows(ranking(rank{"/a/", n}))
		c.get("/top?period=day").shows(ranking(rank{"/a/", n}))
		c.react("/a/", "like", 1, reader).counts()
		c.get("/reactions?path=/a/").shows(object{"reactions": kinds(object{"like": n})})
		c.get("/top?by=reactions").shows(ranking(rank{"/a/", n}))
	}
}

func TestWriteShowsOnOtherInstancesWithinFiveSeconds(t *testing.T) {
	t.Parallel()
	writer, redis := serve(t, nil)
	reader := serveFrom(t, redis.URL(), nil)
	reader.get("/views?paths=/a/").shows(object{"sitePv": 0})
	reader.get("/top").shows(ranking())

	writer.view("/a/", "ann").counts()
	deadline := time.Now().Add(5 * time.Second)
	testenv.Eventually(t, "the view to show", func() bool {
		return time.Now().After(deadline) ||
			reader.get("/views?paths=/a/").field("sitePv") == 1.0 && strings.Contains(string(reader.get("/top").body), "/a/")
	})
	reader.get("/views?paths=/a/").shows(object{"views": object{"/a/": 1}})
	reader.get("/top").shows(ranking(rank{"/a/", 1}))
}
