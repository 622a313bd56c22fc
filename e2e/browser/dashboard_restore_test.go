package browser

import (
	"crypto/rand"
	"fmt"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tally/tally/internal/testenv"
)

// backUp downloads a backup of a site on which /a/ has two views.
func (o owner) backUp() string {
	o.t.Helper()
	o.addViews("/a/", 2)
	o.signIn()
	o.choose("Manage")
	return o.download("Download backup", ".jsonl")
}

func (o owner) restore(backup string) {
	o.t.Helper()
	o.pick("#restore-file", "backup.jsonl", backup)
}

func TestDashboardRestoresItsOwnBackupToAnEmptyRedis(t *testing.T) {
	o := newOwner(t, nil)
	backup := o.backUp()
	o.redis.Do("FLUSHALL")
	o.Run(`history.replaceState(null, "", "/admin")`)
	o.reload()
	o.sees("h1", "Set-up")
	o.choose("Have numbers already?")
	o.sees("#restore-backup, #restore-archive", "Restore a backup…")

	o.restore("path,views\n/a/,1\n")
	o.reads("#confirm-problem", "use “Import” under Manage")
	o.choose("Cancel")
	o.restore(backup)
	o.choose("Cancel")
	o.has("/a/", 0, "views")

	o.restore(backup)
	o.reads("#confirm-status", "Site “default” will go from 0 to 2 views.")
	o.checkAccessibility()
	o.confirm("Restored site “default”: 1 page, 2 views.")
	o.has("/a/", 2, "views")

	o.restore(backup)
	o.choose("Add")
	o.reads("#confirm-status", "has this backup already")
	o.cannotConfirm()
}

func TestDashboardAddsABackupAfterALossOrReplacesWithIt(t *testing.T) {
	o := newOwner(t, nil)
	backup := o.backUp()
	o.redis.Do("FLUSHALL")
	o.addViews("/a/", 1)
	o.reload()
	o.reads("#alerts", "Redis has lost data")
	o.sees("#alerts :is(button, code)", "Restore a backup…")
	o.checkAccessibility()

	o.restore(backup)
	o.reads("#confirm-status", "already has counts")
	o.cannotConfirm()
	o.choose("Add")
	o.reads("#confirm-status", "from 1 to 3 views")
	o.confirm("Restored site")
	o.has("/a/", 3, "views")
	o.sees("#alerts")

	o.Resize(360, 740)
	o.speak("zh-CN")
	o.restore(backup)
	o.choose("替换")
	o.reads("#confirm-status", "全部丢弃，浏览量从 3 变为 2")
	o.checkAccessibility()
	o.confirm("已恢复站点")
	o.has("/a/", 2, "views")
}

func TestDashboardRestoresOneOfABackupsSites(t *testing.T) {
	o := importer(t)
	o.restore(`{"tally":2}
{"site":"default"}
{"page":"/a/","figures":{"views":50}}
{"site":"docs"}
{"page":"/manual/","figures":{"views":7}}
{"end":true}`)
	o.choose("Only “docs”")
	o.sees("#confirm-body td:first-child", "docs")
	o.reads("#confirm-body", "add it to TALLY_SITES")
	o.confirm("Restored site “docs”: 1 page, 7 views.")
	o.has("/a/", 1, "views")
}

func TestDashboardFinishesARestoreThatWasCutShort(t *testing.T) {
	o := newOwner(t, nil)
	backup := o.backUp()
	o.redis.Do("FLUSHALL")
	o.restore(backup)
	// Redis takes the restore's beginning, but not the page's visitors.
	o.redis.Do("ACL", "SETUSER", "default", "-mset")
	o.goAhead()
	o.reads("#confirm-problem", "Some or all of this may have been done.")
	o.reads("#alerts", "begin the same restore again")
	o.redis.Do("ACL", "SETUSER", "default", "+mset")
	o.awaitRedis()
	o.choose("Preview")
	o.reads("#confirm-status", "will get the rest")

	// Tally does the rest, but the host gives up on the request.
	o.answerWith(func(w http.ResponseWriter, r *http.Request) {
		o.proxy.ServeHTTP(httptest.NewRecorder(), r)
		http.Error(w, "FUNCTION_INVOCATION_TIMEOUT", http.StatusGatewayTimeout)
	})
	o.goAhead()
	o.reads("#confirm-problem", "Some or all of this may have been done.")
	o.answerWith(nil)
	o.choose("Preview")
	o.reads("#confirm-status", "has been restored before")
	o.has("/a/", 2, "views")
}

func TestDashboardRestoresTheArchiveFromItsAlert(t *testing.T) {
	o := newOwner(t, nil, testenv.Settings{"TALLY_ARCHIVE_URL": "sqlite:" + filepath.Join(t.TempDir(), "archive.db")})
	o.addViews("/a/", 1) // a site's first write starts a sync
	testenv.Eventually(t, "the archive's mark", func() bool {
		return o.redis.Client.HExists(t.Context(), "tally:{default}:counts", "archived").Val()
	})
	o.redis.Do("FLUSHALL")
	o.signIn()
	o.sees("h1", "Set-up")
	o.choose("Restore from the archive…")
	o.reads("#confirm-status", "Redis has lost site “default”")
	o.sees("#confirm-body td", "default", "0 views 0 pages", "1 view 1 page")
	o.checkAccessibility()
	o.confirm("Site “default” got back 1 view")
	o.has("/a/", 1, "views")
	o.sees("#alerts")
}

func TestDashboardPacksALargeFileAndSaysWhenThatIsNotEnough(t *testing.T) {
	o := newOwner(t, nil, testenv.Settings{"VERCEL": "1"})
	o.signIn()
	o.choose("Manage")
	o.upload("large.csv", "path,views,note\n"+strings.Repeat("/a/,1,"+strings.Repeat("x", 10_000)+"\n", 500))
	o.confirm("Views +500")

	var noise strings.Builder
	for noise.Len() < 8<<20 {
		fmt.Fprintln(&noise, rand.Text())
	}
	o.upload("noise.csv", noise.String())
	o.reads("#confirm-problem", "Even compressed, this file is over the 4 MB")
	o.choose("Cancel")

	o.answerWith(answerJSON(noise.String()))
	o.download("Download backup", "")
	o.reads("#download-problem", "too large to upload here again")

	for _, answer := range []string{"FUNCTION_PAYLOAD_TOO_LARGE", `{"error":{"code":"413"}}`} {
		o.answerWith(func(w http.ResponseWriter, _ *http.Request) { http.Error(w, answer, http.StatusRequestEntityTooLarge) })
		o.restore("{}")
		o.reads("#confirm-problem", "refused the file as too large")
		o.choose("Cancel")
	}
}
