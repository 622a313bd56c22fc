package e2e

import (
	"errors"
	"io"
	"net/http"
	"strings"
	"testing"
)

func (c client) upload(query, file string) answer {
	c.t.Helper()
	return c.send(http.MethodPost, "/admin/api/import?"+query, file)
}

func TestAdminImportShowsItsPlanAndAsksAboutConflicts(t *testing.T) {
	t.Parallel()
	c, redis := serveAdmin(t, nil)
	owner := c.asOwner()
	c.view("/a/", "ann").counts()
	const file = "path,views\n/a/,5\n/b/,7\n"
	changesNothing(t, redis, func() {
		owner.upload("filename=old.csv&dryRun=true", file).shows(object{
			"name": "old.csv", "applied": false, "pages": 2, "newPages": 1, "views": 12, "conflict": nil,
			"changes": []object{
				{"path": "/a/", "from": 1, "to": 6, "visitors": object{"from": 1, "to": 1}, "reactions": object{}},
				{"path": "/b/", "from": 0, "to": 7, "visitors": object{"from": 0, "to": 0}, "reactions": object{}},
			},
		})
	})
	owner.upload("filename=old.csv", file).shows(object{"applied": true, "views": 12})
	owner.upload("filename=old.csv", file).shows(object{"views": 0, "changedPages": 0})

	const less = "path,views\n/a/,2\n"
	changesNothing(t, redis, func() {
		owner.upload("name=other&dryRun=true", less).shows(object{"conflict": object{"overlaps": []object{{"name": "old.csv", "pages": 1}}}})
		owner.upload("name=other", less).refuses(409, "conflict", "old.csv")
		owner.upload("name=old.csv", less).refuses(409, "conflict")
	})
	owner.upload("name=other&replace=old.csv", less).shows(object{"views": -10})
	c.hasViews("/a/", 3, 3)
}

func TestAdminImportTakesAFileLargerThanStrangersMayHold(t *testing.T) {
	t.Parallel()
	c, _ := serveAdmin(t, nil)
	file := "path,views,note\n" + strings.Repeat("/a/,1,"+strings.Repeat("x", 10_000)+"\n", 3000)
	c.upload("", file[:1<<20]).refuses(401, "unauthorized")
	c.asOwner().upload("", file).shows(object{"rows": 3000, "views": 3000})
}

func TestAdminBackupRestoresAndCSVHasOneSite(t *testing.T) {
	t.Parallel()
	c, _ := serveAdmin(t, settings{"TALLY_SITES": "docs=docs.test"})
	c.view("/post/", "ann").counts()
	c.onPage("https://docs.test").view("/manual/", "ann").counts()

	table := c.asOwner().get("/admin/api/export?format=csv&site=docs").sealed()
	mentions(t, table.header.Get("Content-Disposition"), "attachment", "tally-docs-", ".csv")
	mentions(t, string(table.body), "docs,/manual/,,1,1")
	omits(t, string(table.body), "/post/")

	backup := string(c.asOwner().get("/admin/api/export").sealed().body)
	mentions(t, backup, "/manual/")
	empty, _ := redisVault(t)
	empty.restore(backup)
	empty.serve().hasViews("/post/", 1, 1)
}

func TestAdminExportRunsAloneAndBreaksOffWhenRedisFails(t *testing.T) {
	t.Parallel()
	c, redis := serveAdmin(t, nil)
	owner := c.asOwner()
	// The file must be more than the sockets between us can hold.
	rows := numbered("/"+strings.Repeat("x", 480)+"/%d/,1\n", 15_000)
	owner.upload("", "path,views\n"+strings.Join(rows, "")).succeeds()

	request, _ := http.NewRequest(http.MethodGet, c.tally.URL+"/admin/api/export", nil)
	request.Header = owner.header
	unread, err := c.http.Do(request)
	if err != nil {
		t.Fatal(err)
	}
	defer unread.Body.Close()
	owner.get("/admin/api/export").refuses(409, "busy")
	owner.upload("", "path,views\n/a/,1\n").refuses(409, "busy")

	redis.Kill()
	if _, err := io.Copy(io.Discard, unread.Body); !errors.Is(err, io.ErrUnexpectedEOF) {
		t.Errorf("the download ended with %v, want it cut off", err)
	}
	owner.get("/admin/api/export?format=csv").refuses(503, "unavailable")
}

func TestAdminImportRefusesMorePagesThanASmallMachineHolds(t *testing.T) {
	t.Parallel()
	c, redis := serveAdmin(t, settings{"TALLY_MAX_PAGES": "1000000"})
	file := "path,views\n" + strings.Join(numbered("/posts/an-article-number-%d/,123\n", 800_000), "")
	changesNothing(t, redis, func() { c.asOwner().upload("", file).refuses(400, "bad_request", "memory", "tally import") })
}
