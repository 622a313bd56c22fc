package browser

import (
	"strings"
	"testing"

	"github.com/tally/tally/internal/testenv"
)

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

func TestDashboardAlertsTellAWarningFromAFault(t *testing.T) {
	o := newOwner(t, nil, testenv.Settings{"TALLY_MAX_PAGES": "1"})
	o.addViews("/a/", 1)
	o.redis.Do("FLUSHALL")
	o.addViews("/b/", 1)
	o.signIn()
	o.reads("#alerts .fault", "Redis has lost data")
	o.reads("#alerts .warning", "TALLY_MAX_PAGES")
	o.Expect(`new Set([...alerts.children].map((banner) => getComputedStyle(banner).color)).size`, 2)
	o.Expect(`document.getElementById("subject").getBoundingClientRect().top - alerts.getBoundingClientRect().bottom >= 16`, true)
	o.checkAccessibility()
}
