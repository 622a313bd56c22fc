package e2e

import (
	"encoding/csv"
	"strings"
	"sync"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/tally/tally/internal/testenv"
	"github.com/tally/tally/internal/testenv/upstashtest"
)

// smallBlog is visited by ann and bob, and its backup returned.
func smallBlog(v vault) string {
	c := v.serve()
	c.view("/a/", "ann").counts()
	c.view("/a/", "bob").counts()
	c.view("/文章/", "ann").counts()
	c.react("/a/", "like", 1, "ann").counts()
	c.react("/a/", "clap", 1, "").counts()
	return v.export()
}

func TestBackupMovesFromLocalToRedisAndBack(t *testing.T) {
	t.Parallel()
	backup := smallBlog(localVault(t))
	remote, _ := redisVault(t)
	mentions(t, remote.restore(backup), `"default": 2 pages, 3 views`)
	remote.holds(backup)

	back := localVault(t)
	back.restore(remote.export())
	back.holds(backup)

	for _, v := range []vault{remote, back} {
		c := v.serve()
		c.get("/top").shows(ranking(rank{"/a/", 2}, rank{"/文章/", 1}))
		c.get("/top?period=week").shows(ranking(rank{"/a/", 2}, rank{"/文章/", 1}))
		c.view("/a/", "ann").shows(object{"views": 3, "uniques": 2, "sitePv": 4, "siteUv": 2})
		c.view("/a/", "cy").shows(object{"views": 4, "uniques": 3, "siteUv": 3})
		c.react("/a/", "like", -1, "ann").shows(object{"counted": true, "reactions": kinds(object{"clap": 1})})
		c.react("/a/", "clap", -1, "").shows(object{"counted": true, "reactions": kinds(nil)})
	}
}

func TestRestoreOverRESTCarriesVisitorsAsABase(t *testing.T) {
	t.Parallel()
	from, _ := redisVault(t)
	rest := upstashtest.Start(t, testenv.StartRedis(t).Addr)
	into := vault{t, settings{"UPSTASH_REDIS_REST_URL": rest.URL, "UPSTASH_REDIS_REST_TOKEN": rest.Token}, false}
	mentions(t, into.restore(smallBlog(from)), "cannot take HyperLogLogs")

	c := into.serve()
	c.view("/a/", "cy").shows(object{"views": 3, "uniques": 3, "sitePv": 4, "siteUv": 3})
	c.react("/a/", "like", -1, "ann").counts()

	back, _ := redisVault(t)
	back.restore(into.export())
	back.serve().view("/a/", "dee").shows(object{"views": 4, "uniques": 4, "sitePv": 5, "siteUv": 4})

	rest.FailWith("ERR max requests limit exceeded")
	omits(t, into.exits(1, "export").Output(), `"end"`)
}

func TestRestoreIntoCountsNeedsAddOrReplace(t *testing.T) {
	t.Parallel()
	v, redis := redisVault(t)
	backup := smallBlog(v)
	c := v.serve()
	c.view("/new/", "cy").counts()
	changesNothing(t, redis, func() { mentions(t, v.refuses(backup), "already has counts", "--add", "--replace") })

	changesNothing(t, redis, func() { mentions(t, v.refuses(backup, "--add"), "count them twice") })

	elsewhere, _ := redisVault(t)
	v.with("TALLY_MAX_PAGES", "3").restore(smallBlog(elsewhere), "--add")
	c.view("/a/", "ann").shows(object{"views": 5, "sitePv": 8, "reactions": kinds(object{"like": 2, "clap": 2})})

	v.restore(backup, "--replace")
	v.holds(backup)
	c.view("/new/", "ann").shows(object{"views": 1, "uniques": 1, "sitePv": 4, "siteUv": 2})
}

func TestAddKeepsTheSecretOfTheSideWithMoreViews(t *testing.T) {
	t.Parallel()
	from, _ := redisVault(t)
	backup := smallBlog(from)
	for views, keeper := range map[int]string{1: "ann", 9: "cy"} {
		v, _ := redisVault(t)
		c := v.serve()
		for range views {
			c.view("/a/", "cy").counts()
		}
		c.react("/a/", "like", 1, "cy").counts()
		mentions(t, v.restore(backup, "--add"), "cannot be taken back")
		c.view("/a/", keeper).shows(object{"views": views + 3, "uniques": 3})
		for _, ticket := range []string{"ann", "cy"} {
			c.react("/a/", "like", -1, ticket).shows(object{"counted": ticket == keeper})
		}
	}
}

func TestExportUnderLoadRestoresToTotalsThatAgree(t *testing.T) {
	t.Parallel()
	from, _ := redisVault(t)
	c := from.with("TALLY_VIEW_LIMIT", "100000/1h").serve()
	paths := numbered("/posts/%d/", 1200)
	visit := func(i int) { c.view(paths[i], "ann").counts() }
	concurrently(t, len(paths), visit)
	var load sync.WaitGroup
	load.Go(func() { concurrently(t, len(paths), visit) })
	backup := from.export()
	load.Wait()

	var views float64
	for line := range strings.Lines(backup) {
		if entry := decode([]byte(line)); entry["page"] != nil {
			views += entry["figures"].(object)["views"].(float64)
		}
	}
	into, _ := redisVault(t)
	mentions(t, into.restore(backup), "1200 pages")
	into.holds(backup)
	into.serve().view("/", "ann").shows(object{"sitePv": views + 1, "siteUv": 1})
}

func TestCSVHasNoFormulas(t *testing.T) {
	t.Parallel()
	v, _ := redisVault(t)
	v.restore(`{"tally":1}
		{"site":"default"}
		{"page":"/a/","figures":{"views":7,"uniques":3,"like":2,"like:pool":1},"title":{"title":"=1+1"}}
		{"page":"/b/","figures":{"views":1},"title":{"title":"文章, \"two\";@SUM(A1)"}}
		{"site":"-docs"}
		{"page":"/c/","figures":{"clap":4},"title":{"title":" +1"}}
		{"end":true}`)
	text, marked := strings.CutPrefix(v.export("--csv"), "\uFEFF")
	rows, err := csv.NewReader(strings.NewReader(text)).ReadAll()
	if !marked || err != nil {
		t.Fatalf("byte-order mark: %v; error: %v", marked, err)
	}
	want := [][]string{
		{"site", "path", "title", "views", "uniques", "clap", "like"},
		{"'-docs", "/c/", "' +1", "0", "0", "4", "0"},
		{"default", "/a/", "'=1+1", "7", "3", "0", "2"},
		{"default", "/b/", `文章, "two";'@SUM(A1)`, "1", "0", "0", "0"},
	}
	if diff := cmp.Diff(want, rows); diff != "" {
		t.Errorf("(-want +got)\n%s", diff)
	}
}
