package browser

import (
	"strings"
	"testing"

	"github.com/tally/tally/internal/testenv"
)

func TestDashboardSetsAndMerges(t *testing.T) {
	o := newOwner(t, nil)
	o.addViews("/old/", 2)
	o.addViews("/new/", 1)
	o.signIn()

	o.choose("/old/")
	o.choose("Set numbers")
	o.fill("[name=like]", "7")
	o.addViews("/old/", 3) // a figure that was not edited keeps what arrives meanwhile
	o.checkAccessibility()
	o.choose("Set")
	o.sees("#rows tr:first-child td", "3", "3", "7")
	o.has("/old/", 7, "like")

	o.choose("/old/")
	o.choose("Merge")
	o.fill("[name=to]", "/old/\r")
	o.Expect(`shown("#confirm-problem")[0].length > 0`, true)
	o.checkAccessibility()
	o.fill("[name=to]", "/new/\r")
	o.lists("/new/")
	o.has("/new/", 4, "views")

	o.choose("Manage")
	o.sees("#moved-list li", "/old/ → /new/")
	o.choose("Set totals")
	o.fill("[name=views]", "90000\r")
	o.sees("#toast", "Views set to 90,000.")
	o.choose("Overview")
	o.sees("#totals > :first-child b", "90,000")
	o.has("/new/", 4, "views")
}

func TestDashboardHidesAndDeletes(t *testing.T) {
	o := newOwner(t, pages{"/tags/go/": "<p>A page with no title"})
	o.addViews("/tags/go/", 3)
	o.addViews("/spam/1/", 2)
	o.addViews("/spam/2/", 1)
	o.signIn()

	o.choose("/tags/go/")
	o.choose("Hide")
	o.checkAccessibility()
	o.fill("[name=pattern]", "/tags/*\r")
	o.sees("#rows tr:first-child .note", "Not ranked: you hid /tags/*")

	o.choose("/tags/go/")
	o.choose("Delete")
	o.sees("#confirm-title", "Delete 1 page?")
	o.choose("Cancel")
	o.choose("Close")
	o.has("/tags/go/", 3, "views")

	o.choose("Manage")
	o.checkAccessibility()
	o.choose("Unhide")
	o.sees("#confirm-title", "Unhide /tags/*")
	o.checkAccessibility()
	o.choose("Unhide")
	o.sees("#hidden-list li")

	o.fill("#delete-pattern", "/spam/*\r")
	o.sees("#confirm-body td", "/spam/1/", "2", "/spam/2/", "1")
	o.checkAccessibility()
	o.has("/spam/1/", 2, "views")
	o.choose("Delete")
	o.sees("#toast", "Deleted 2 pages.")
	o.choose("Overview")
	o.lists("/tags/go/")
	o.sees("#rows .note", "Not ranked: it is a list of posts")
}

func TestDashboardDownloadsABackupAndACSV(t *testing.T) {
	o := newOwner(t, nil)
	o.addViews("/a/", 2)
	o.signIn()
	o.choose("Manage")
	if backup := o.download("Download backup", ".jsonl"); !strings.Contains(backup, `{"page":"/a/"`) || !strings.Contains(backup, `{"end":true`) {
		t.Errorf("the backup is:\n%s", backup)
	}
	if csv := o.download("Download CSV", ".csv"); !strings.Contains(csv, "/a/,,2,2") {
		t.Errorf("the CSV is:\n%s", csv)
	}
}

func TestDashboardImportsAfterADryRun(t *testing.T) {
	const importDisabled = `document.querySelector("#import").disabled`
	o := newOwner(t, nil)
	o.addViews("/a/", 1)
	o.signIn()
	o.choose("Manage")

	o.upload("first.csv", "path,views\n/a/,100\n/b/,many\n")
	o.reads("#import-summary", "Views would change by +100")
	o.sees("[aria-label=Changes] td", "/a/", "1", "101")
	o.reads("[aria-label='Skipped rows']", "many")
	o.has("/a/", 1, "views")
	o.choose("Import")
	o.has("/a/", 101, "views")

	o.upload("first.csv", "path,views\n/a/,90\n")
	o.Expect(importDisabled, true)
	o.choose("Take the lower numbers")
	o.choose("Import")
	o.has("/a/", 91, "views")

	o.upload("second.csv", "path,spring,autumn\n/a/,5,20\n")
	o.reads("#import-problem", "column")
	o.fill("[name=viewsColumn]", "autumn\r")
	o.reads("#import-choices", "An earlier import")
	o.Expect(importDisabled, true)
	o.choose("Count both")
	o.reads("#import-summary", "+20")
	o.choose("Withdraw all of first.csv")
	o.reads("#import-summary", "-70")
	o.checkAccessibility()
	o.choose("Import")
	o.sees("#toast", "Imported 1 page. Views changed by -70.")
	o.has("/a/", 21, "views")
}

func TestDashboardAlertsTellAWarningFromAFault(t *testing.T) {
	o := newOwner(t, nil, testenv.Settings{"TALLY_MAX_PAGES": "1"})
	o.addViews("/a/", 1)
	o.redis.Do("FLUSHALL")
	o.addViews("/b/", 1)
	o.signIn()
	o.reads("#alerts .fault", "Redis has lost data")
	o.reads("#alerts .warning", "TALLY_MAX_PAGES")
	o.Expect(`new Set([...alerts.children].map((banner) => getComputedStyle(banner).color)).size`, 2)
	o.Expect(`document.getElementById("site-name").getBoundingClientRect().top - alerts.getBoundingClientRect().bottom >= 16`, true)
	o.checkAccessibility()
}

func TestDashboardTellsOfALossAndOfCorrectionsThatMatchNothing(t *testing.T) {
	o := newOwner(t, nil)
	o.addViews("/a/", 2)
	o.redis.Do("FLUSHALL")
	o.addViews("/b/", 1)
	o.signIn()
	o.reads("#alerts", "Redis has lost data")
	o.sees("#alerts code", "tally restore --add BACKUP")
	o.checkAccessibility()

	o.choose("Manage")
	o.choose("Hide")
	o.fill("#confirm-dialog [name=pattern]", "/typo/*\r")
	o.reads("#toast", "No page matches /typo/*")
	o.reads("#hidden-list", "/typo/*") // once the page has been redrawn, its buttons stay where they are
	o.choose("Merge")
	o.fill("[name=from]", "/typo/")
	o.fill("[name=to]", "/b/\r")
	o.reads("#toast", "No page with counts matches /typo/")
}
