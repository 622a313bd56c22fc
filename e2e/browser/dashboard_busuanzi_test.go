package browser

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"sync/atomic"
	"testing"

	"github.com/tally/tally/internal/testenv"
)

func TestDashboardImportsFromBusuanziAndAsksAboutEachPageOnce(t *testing.T) {
	var calls atomic.Int32
	standIn := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		call := calls.Add(1)
		views := map[string]int{"https://blog.test/a/": 70, "https://blog.test/b/": 20}[r.Referer()]
		fmt.Fprintf(w, `try{%s({"site_uv":30,"page_pv":%d,"site_pv":%d});}catch(e){}`, r.FormValue("jsonpCallback"), views+1, 100+call)
	}))
	t.Cleanup(standIn.Close)
	o := newOwner(t, nil, testenv.Settings{"TALLY_BUSUANZI_URL": standIn.URL})
	o.files.HandleFunc("/map.xml", answerJSON(`<urlset><url><loc>https://blog.test/a/</loc></url>
		<url><loc>https://blog.test/b/</loc></url><url><loc>https://blog.test/new/</loc></url></urlset>`))
	o.signIn()
	o.choose("Manage")
	o.choose("From Busuanzi")
	o.reads("#confirm-problem", "/sitemap.xml: the server answered 404")
	o.preview("sitemap", "/map.xml")
	o.reads("#confirm-status", "The sitemap has 3 pages")

	held := o.hold("busuanzi/ask", 1)
	o.goAhead()
	held.await(t)
	o.reads("#confirm-status", "Read 0 of 3 pages.")
	o.checkAccessibility()
	o.Click(`control("Stop")`)
	held.release()
	o.reads("#toast", "Stopped. Read 1 of 3 pages. Nothing is imported yet.")

	o.reload()
	o.choose("From Busuanzi")
	o.preview("sitemap", "https://blog.test/map.xml")
	o.reads("#confirm-status", "Left to read: 2")
	o.answerWith(func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusGatewayTimeout) })
	o.goAhead()
	o.reads("#confirm-problem", "Read 1 of 3 pages. Nothing is imported yet.")
	o.answerWith(nil)
	o.choose("Preview")
	o.goAhead()

	o.reads("#confirm-status", "Views +100 · Visitors +30")
	o.sees("[aria-label=Changes] td", "/a/", "0 → 70", "/b/", "0 → 20")
	o.reads("[aria-label='Left out']", "https://blog.test/new/: it has no count")
	o.has("/a/", 0, "views")
	o.checkAccessibility()
	o.confirm("Imported 2 pages.")
	o.has("/a/", 70, "views")
	o.Expect("localStorage.length", 0)
	if got := calls.Load(); got != 3 {
		t.Errorf("Busuanzi was asked %d times about 3 pages", got)
	}
}
