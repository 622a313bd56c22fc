package browser

import (
	"fmt"
	"testing"
)

func TestDashboardListsTwinsAndMergesThem(t *testing.T) {
	o := newOwner(t, nil, nil)
	o.addViews("/a/", 2)
	o.addViews("/old/a.html", 1)
	o.signIn()
	// Moving a folder is one way to end up with both spellings.
	o.Run(fmt.Sprintf(`fetch("/admin/api/merge", {method: "POST", headers: {Authorization: "Bearer %s"}, body: '{"from":"/old/*","to":"/*"}'})`, adminToken))
	o.wait(0)
	o.choose("Manage")
	o.sees("#twins-list td", "/a.html → /a/", "1", "2")
	o.checkAccessibility()
	o.choose("Merge them…")
	o.confirm("Merged 1 spelling.")
	o.sees("#moved-list code", "/a.html → /a/", "/old/* → /*")
	o.sees("#twins-list td")
}
