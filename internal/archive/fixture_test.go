package archive

import (
	"os"
	"strings"
	"testing"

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
