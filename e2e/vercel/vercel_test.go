//go:build linux

package vercel

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/tally/tally/internal/testenv"
	"github.com/tally/tally/internal/testenv/network"
	"github.com/tally/tally/internal/testenv/sqltest"
)

var titles = map[string]string{"/": "Tea Notes", "/assam/": "Assam", "/matcha/": "Matcha", "/oolong/": "Oolong"}

func startBlog(t *testing.T) (address string) {
	blog := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if title, ok := titles[r.URL.Path]; ok {
			fmt.Fprintf(w, "<title>%s</title>", title)
		} else {
			http.NotFound(w, r)
		}
	}))
	t.Cleanup(blog.Close)
	return blog.URL
}

func reader(n int) string { return fmt.Sprintf("198.51.100.%d", n+1) }

func viewOf(path string, visitor int) string {
	return fmt.Sprintf(`{"path": %q, "visitor": "reader %d"}`, path, visitor)
}

func equal[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("%s (-want +got):\n%s", what, diff)
	}
}

func TestCountsAndRankingsAreExact(t *testing.T) {
	p := deploy(t, nil)
	posts := []string{"/assam/", "/assam/", "/assam/", "/matcha/", "/matcha/", "/oolong/"}
	for n := range 36 {
		path := posts[n%len(posts)]
		like := fmt.Sprintf(`{"path": %q, "kind": "like", "ticket": "ticket %d"}`, path, n)
		equal(t, "the site's views", p.ask(reader(n), "/view", viewOf(path, n)).SitePv, n+1)
		equal(t, "a second view", p.ask(reader(n), "/view", viewOf(path, n)).Reason, "repeat")
		equal(t, "a like counted", p.ask(reader(n), "/react", like).Counted, true)
		equal(t, "a second like", p.ask(reader(n), "/react", like).Reason, "unchanged")
	}

	p.dropInstance()
	last := p.ask(reader(0), "/view", viewOf("/assam/", 0))
	equal(t, "the site's views, and the post's likes", []int{last.SitePv, last.Reactions["like"]}, []int{36, 18})
	want := []ranked{{"/assam/", "Assam", 18}, {"/matcha/", "Matcha", 12}, {"/oolong/", "Oolong", 6}}
	for _, query := range []string{"period=all", "period=day", "period=week", "period=month", "by=reactions"} {
		equal(t, query, p.ask(reader(0), "/top?"+query, "").Top, want)
		p.dropInstance()
	}
	if p.upstash.Requests() == 0 {
		t.Error("Upstash's REST API was not used")
	}
}

func TestEveryOpenTabIsOnline(t *testing.T) {
	p := deploy(t, nil)
	const tabs = 9
	for beat := range 3 * tabs {
		tab := beat % tabs
		equal(t, "online", p.ask(reader(tab), "/heartbeat", fmt.Sprintf(`{"tab": "tab %d"}`, tab)).Online, min(beat+1, tabs))
	}
}

func TestAnAllowanceOutlastsInstancesAndForgedHeaders(t *testing.T) {
	p := deploy(t, nil)
	for n := range 25 {
		want := ""
		if n >= 10 {
			want = "challenge"
		}
		equal(t, fmt.Sprint("view ", n+1), p.ask(reader(0), "/view", viewOf("/assam/", n), reader(100+n)).Reason, want)
	}
	equal(t, "views with another reader's", p.ask(reader(1), "/view", viewOf("/assam/", 99), reader(0)).SitePv, 11)
}

func TestTheArchiveIsWrittenBeforeTheAnswer(t *testing.T) {
	db := sqltest.Postgres(t)
	address, err := url.Parse(db.URL)
	if err != nil {
		t.Fatal(err)
	}
	far := network.StartProxy(t, address.Host)
	address.Host = far.Addr
	p := deploy(t, testenv.Settings{"TALLY_ARCHIVE_URL": address.String()})
	far.Delay(30 * time.Millisecond) // so that a sync takes longer than any reader waits on other hosts
	archived := func() (views int) {
		t.Helper()
		p.must(db.QueryRow("SELECT views FROM tally_sites FOR UPDATE NOWAIT").Scan(&views)) // which fails if a frozen instance has the lock
		return views
	}

	for n := range 10 {
		p.ask(reader(n), "/view", viewOf("/assam/", n))
		equal(t, "archived within the hour", archived(), 1)
	}
	p.passAnHour()
	p.ask(reader(10), "/view", viewOf("/assam/", 10))
	equal(t, "archived after an hour", archived(), 11)

	p.asOwner("set", `{"path": "/assam/", "figures": {"views": 500}}`)
	equal(t, "archived after a correction", archived(), 500)
	p.asOwner("import?filename=old.csv", "path,views\n/matcha/,70\n")
	equal(t, "archived after an import", archived(), 570)

	p.redis.Do("FLUSHALL")
	p.dropInstance()
	p.ask(reader(11), "/view", viewOf("/assam/", 11))
	equal(t, "archived after a loss", archived(), 570)
	p.asOwner("restore/archive", "{}")
	equal(t, "archived after the restore", archived(), 571)
	p.dropInstance()
	equal(t, "views after the restore", p.ask(reader(0), "/views", "").SitePv, 571)
}

// passAnHour makes the last sync and its turn old, in Redis and in memory.
func (p *platform) passAnHour() {
	const counts = "tally:{default}:counts"
	mark := strings.Split(p.redis.Client.HGet(p.t.Context(), counts, "archived").Val(), ",")
	mark[len(mark)-1] = fmt.Sprint(time.Now().Add(-61 * time.Minute).Unix())
	p.redis.Do("HSET", counts, "archived", strings.Join(mark, ","))
	p.redis.Do("DEL", "tally:{default}:archive:turn")
	p.dropInstance()
}

func TestTheCDNMayKeepScriptsAndNoNumbers(t *testing.T) {
	p := deploy(t, nil)
	for target, want := range map[string]string{
		"/widget.js": "s-maxage", "/solver.js": "s-maxage",
		"/views?paths=/assam/": "no-store", "/reactions?path=/assam/": "no-store", "/top": "no-store",
		"/admin": "no-store", "/admin/api/overview": "no-store",
	} {
		header, _ := p.invoke(reader(0), http.MethodGet, target, "", http.Header{"Authorization": {"Bearer " + adminToken}})
		if got := header.Get("Cache-Control"); !strings.Contains(got, want) {
			t.Errorf("%s has Cache-Control %q, want %s", target, got, want)
		}
	}
}
