package archive

import (
	"os"
	"strings"
	"testing"
	"time"

	"github.com/tally/tally/internal/testenv/sqltest"
	"github.com/tally/tally/store"
)

// Every release must open testdata/version1.db, so never write it anew.
func TestVersion1IsRestored(t *testing.T) {
	t.Parallel()
	b := newBlog(t, sqltest.SQLite(t))
	fixture, err := os.ReadFile("testdata/version1.db")
	b.must(err)
	b.must(os.WriteFile(strings.TrimPrefix(b.URL, "sqlite:"), fixture, 0o600))

	b.restore()
	b.holds("/blog/hello/", "6 views, 2 visitors, 2 likes")
	b.holds("/关于/", "2 views, 1 visitors, 0 likes")
	b.holds(store.SiteEntry, "101 views, 2 visitors, 2 likes")
	b.ranks("2100-01-01", "8 [{/blog/hello/ 6} {/关于/ 2}]")
	b.view("/old/", 1)
	b.tick()
	b.archived("SELECT slug, title, views FROM tally_pages", "hello Hello 7", "  2")
}

// The files in testdata/v1 hold what version 1 stored in the archive and in Redis: "whole" after
// 45 views, a like and a merge, and "lost" after Redis was then emptied and had counted 3 views.
func (b *blog) fromVersion1(name string) (keys func(name string)) {
	file := func(name string) string {
		text, err := os.ReadFile("testdata/v1/" + name)
		b.must(err)
		return string(text)
	}
	statements := strings.NewReplacer("{options}", "", "{long text}", "TEXT", ",0);", ",'0');").Replace(file("schema.sql") + ";" + file(name+".sql"))
	for statement := range strings.SplitSeq(strings.TrimSuffix(statements, ";\n"), ";") {
		_, err := b.db.Exec(statement)
		b.must(err)
	}
	b.elapsed.Store(int64(time.Date(2027, 1, 4, 13, 0, 0, 0, time.UTC).Sub(firstDay).Seconds()))
	return func(name string) { b.redis.Replay(file(name + ".redis")) }
}

func TestAWholeArchiveOfVersion1GoesOn(t *testing.T) {
	onEach(t, func(b *blog) {
		b.fromVersion1("whole")("whole")
		b.view("/old/", 1)
		b.tick()
		b.archived(pages, "/a/ 40", "/b/ 6")
		b.redis.Do("FLUSHALL")
		b.view("/a/", 1)
		b.restore()
		b.ranks("2027-01-04", "47 [{/a/ 41} {/b/ 6}]")
	})
}

func TestTheLostPartOfVersion1ComesBack(t *testing.T) {
	for name, c := range map[string]struct {
		redis, a, day string
	}{
		"into the Redis that lost it": {"lost", "43 views, 4 visitors, 1 likes", "49 [{/a/ 43} {/b/ 5} {/c/ 1}]"},
		"into an empty one":           {"", "43 views, 4 visitors, 1 likes", "49 [{/a/ 43} {/b/ 5} {/c/ 1}]"},
		"into the one from before":    {"whole", "42 views, 3 visitors, 1 likes", "48 [{/a/ 42} {/b/ 5} {/c/ 1}]"},
	} {
		t.Run(name, func(t *testing.T) {
			onEach(t, func(b *blog) {
				if keys := b.fromVersion1("lost"); c.redis != "" {
					keys(c.redis)
				}
				b.view("/a/", 1)
				b.isStopped()
				b.archived("SELECT SUM(views), SUM(lost_views) FROM tally_pages", "48 45")
				for range 2 {
					b.restore()
					b.holds("/a/", c.a)
					b.ranks("2027-01-04", c.day)
					b.tick()
				}
				b.view("/old/", 1)
				b.tick()
				b.archived("SELECT views, lost_views FROM tally_pages WHERE path = '/b/'", "6 0")
			})
		})
	}
}
