package browser

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/tally/tally/internal/testenv"
)

// importer is an owner who is about to import, on a site where /a/ has one view.
func importer(t *testing.T) owner {
	t.Helper()
	o := newOwner(t, nil)
	o.addViews("/a/", 1)
	o.Open(o.url + "/admin#manage")
	o.signIn()
	return o
}

func TestDashboardImportsAfterAPreview(t *testing.T) {
	o := importer(t)
	o.upload("first.csv", "path,views,visitors,like\n/a/,100,40,3\n/b/,many,,\n")
	o.sees("#confirm-site", "Site: blog.test")
	o.reads("#confirm-status", "Views +100 · Visitors +40 · like +3")
	o.sees("[aria-label=Changes] td", "/a/", "1 → 101", "1 → 41", "0 → 3")
	o.reads("[aria-label='Left out']", "Line 3: “many” under views is not a number")
	o.has("/a/", 1, "views")
	o.checkAccessibility()
	o.confirm("Imported 1 page. Views +100 · Visitors +40 · like +3")
	o.has("/a/", 101, "views")
}

func TestDashboardImportAsksWhatItCannotKnow(t *testing.T) {
	o := importer(t)
	o.upload("first.csv", "path,views\n/a/,90\n")
	o.confirm("Views +90")

	o.upload("second.csv", "path,spring,autumn\n/a/,5,20\n")
	o.reads("#import-choices", "Which column holds the views?")
	o.cannotConfirm()
	o.choose("autumn")
	o.reads("#import-choices", "An earlier import")
	o.cannotConfirm()
	o.choose("Count both")
	o.reads("#confirm-status", "Views +20")
	o.choose("Withdraw all of first.csv")
	o.reads("#confirm-status", "Views -70")
	o.checkAccessibility()
	o.confirm("Imported 1 page. Views -70")
	o.has("/a/", 21, "views")

	o.upload("third.csv", "path,views\n/a/,15\n")
	o.choose("Columns and name")
	o.preview("name", "second.csv")
	o.cannotConfirm()
	o.choose("Take the lower numbers")
	o.confirm("Views -5")
	o.has("/a/", 16, "views")
}

func TestDashboardImportTakesOtherHostsOnlyIfTicked(t *testing.T) {
	o := importer(t)
	o.upload("hosts.csv", "url,views\nhttps://blog.test/a/,10\nhttp://localhost:4000/a/,200\nhttps://old.test/a/,30\n")
	o.sees("#import-choices label", "localhost · 200 views", "old.test · 30 views")
	o.reads("#confirm-status", "Views +10")
	o.choose("old.test")
	o.confirm("Views +40")
	o.has("/a/", 41, "views")

	o.upload("moved.csv", "url,views\nhttps://old.test/b/,7\n")
	o.choose("old.test")
	o.confirm("Views +7")
}

func TestDashboardAsksWhetherItsOwnCSVAddsToTheSite(t *testing.T) {
	o := importer(t)
	o.upload("own.csv", o.download("Download CSV", ".csv"))
	o.cannotConfirm()
	o.choose("Add the file’s numbers")
	o.reads("#confirm-status", "Views +1")
	o.choose("Only raise")
	o.reads("#confirm-status", "Views 0")
}

func TestDashboardImportsNothingButWhatItShowed(t *testing.T) {
	o := importer(t)
	o.upload("old.csv", "path,views\n/a/,100\n")
	other := owner{&blog{reader: readIn(o.NewTab(), ""), api: o.api, t: t}}
	other.RunFirst(dashboardProbes)
	other.Open(o.url + "/admin#manage")
	other.signIn()
	other.upload("old.csv", "path,views\n/a/,100\n")
	other.confirm("Views +100")

	o.goAhead()
	o.reads("#confirm-problem", "changed after the preview")
	o.reads("#confirm-problem", "Nothing was changed.")
	o.has("/a/", 101, "views")
}

func TestDashboardReportsAnImportThatOutlivesItsDialog(t *testing.T) {
	o := importer(t)
	o.upload("old.csv", "path,views\n/a/,100\n")
	held := o.hold("import", 1)
	o.goAhead()
	held.await(t)
	o.reads("#confirm-status", "This cannot be stopped")
	o.sees("#confirm-dialog button:enabled", "Close")
	o.Click(`control("Close")`)
	o.reads("#toast", "Still under way.")

	o.Click(`control("Hide")`) // the outcome must leave another dialog alone
	held.release()
	o.sees("#toast", "Import old.csv · blog.test\nImported 1 page. Views +100")
	o.sees("#confirm-title", "Hide from rankings")
	o.has("/a/", 101, "views")
}

func TestDashboardClaimsNoMoreThanItKnowsOfAFailedImport(t *testing.T) {
	o := importer(t)
	o.upload("old.csv", "path,views\n/a/,100\n")
	o.redis.Do("SAVE")
	o.redis.Kill()
	o.goAhead()
	o.reads("#confirm-problem", "Nothing was changed.")
	o.redis.Start()
	o.awaitRedis()
	o.has("/a/", 1, "views")

	// Tally does it all, but a proxy in between gives up.
	o.choose("Preview")
	o.answerWith(func(w http.ResponseWriter, r *http.Request) {
		o.proxy.ServeHTTP(httptest.NewRecorder(), r)
		http.Error(w, "<h1>Gateway timeout", http.StatusGatewayTimeout)
	})
	o.goAhead()
	o.reads("#confirm-problem", "Some or all of this may have been done.")
	o.has("/a/", 101, "views")
	o.answerWith(nil)
	o.choose("Preview")
	o.reads("#confirm-status", "Views 0")
}

func TestDashboardSaysThatAnImportWhichRedisCutShortMayBePartlyDone(t *testing.T) {
	o := importer(t)
	o.upload("old.csv", "path,views\n/a/,100\n")
	o.redis.Do("CLIENT", "PAUSE", 60_000, "WRITE") // so the plan is made, and its first write hangs
	o.goAhead()
	o.awaitBlockedWrite()
	o.redis.Kill()
	o.reads("#confirm-problem", "Some or all of this may have been done.")
}

func (o owner) awaitBlockedWrite() {
	o.t.Helper()
	testenv.Eventually(o.t, "a write to wait in Redis", func() bool {
		return !strings.Contains(o.redis.Do("INFO", "clients").String(), "blocked_clients:0")
	})
}
