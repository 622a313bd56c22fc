package e2e

import (
	"bufio"
	"fmt"
	"io"
	"maps"
	"net"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/tally/tally/internal/testenv"
)

const adminToken = "t0ken-0f-the-owner-5b8e17c3"

var adminRoutes = map[string]string{
	"overview": "GET", "pages": "GET", "page": "GET", "referrers": "GET", "titles": "POST", "export": "GET", "setup": "GET",
	"set": "POST", "merge": "POST", "hide": "POST", "delete": "POST", "import": "POST",
	"prune/suspects": "GET", "prune/check": "POST", "prune/delete": "POST",
}

// serveAdmin is serve with the dashboard on. Its client has no token, and may name its address.
func serveAdmin(t *testing.T, given settings) (client, *testenv.Redis) {
	t.Helper()
	all := settings{"TALLY_ADMIN_TOKEN": adminToken, "TALLY_TRUSTED_PROXIES": "127.0.0.1"}
	maps.Copy(all, given)
	return serve(t, all)
}

func (c client) bearing(token string) client { return c.with("Authorization", "Bearer "+token) }
func (c client) asOwner() client             { return c.bearing(adminToken) }

// beginUpload sends the first byte of a large file, and no more.
func (c client) beginUpload() answer {
	c.t.Helper()
	rest, _ := io.Pipe()
	defer rest.Close()
	c.http = &http.Client{Transport: &http.Transport{WriteBufferSize: 1}, Timeout: c.http.Timeout} // or the byte would wait for more
	return c.stream(http.MethodPost, "/admin/api/import", io.MultiReader(strings.NewReader("p"), rest), 1<<20, "")
}

// isSealed reports whether no other site may read, frame, cache or learn of an answer.
func isSealed(header http.Header) bool {
	for name := range header {
		if strings.HasPrefix(name, "Access-Control-") {
			return false
		}
	}
	return strings.Contains(header.Get("Content-Security-Policy"), "frame-ancestors 'none'") &&
		header.Get("X-Content-Type-Options") == "nosniff" &&
		header.Get("Cache-Control") == "no-store" &&
		header.Get("Referrer-Policy") == "no-referrer"
}

func (a answer) sealed() answer {
	a.t.Helper()
	if !isSealed(a.header) {
		a.fail(fmt.Sprint("want it kept from other sites, got ", a.header))
	}
	return a
}

func TestAdminRoutesDoNotExistWithoutAToken(t *testing.T) {
	t.Parallel()
	c, _ := serve(t, nil)
	c.get("/admin").refuses(404, "not_found")
	for route, method := range adminRoutes {
		c.asOwner().send(method, "/admin/api/"+route, "").refuses(404, "not_found")
	}
	c.asOwner().announce("/admin/api/import", 1<<20).refuses(413, "too_large")
}

func TestAdminTokenThatIsShortOrTheAPIKeyIsRefusedAtStart(t *testing.T) {
	t.Parallel()
	for _, token := range []string{adminToken[:15], apiKey} {
		tally := testenv.NewTally(t, settings{"TALLY_ADMIN_TOKEN": token, "TALLY_API_KEY": apiKey})
		if tally.Run() == 0 {
			t.Error("want a failing exit code")
		}
		mentions(t, tally.Log(), "TALLY_ADMIN_TOKEN")
		omits(t, tally.Log()+tally.Output(), token)
	}
}

func TestAdminRoutesRefuseAllButTheToken(t *testing.T) {
	t.Parallel()
	c, redis := serveAdmin(t, settings{"TALLY_API_KEY": apiKey})
	commands := redis.CommandsDuring(func() {
		n := 0
		for route, method := range adminRoutes {
			n++
			from := c.proxying(address(n))
			for _, stranger := range []client{
				from, from.withKey(), from.bearing(adminToken + "x"), from.bearing(adminToken[:20]),
				from.with("Authorization", "Basic "+adminToken), from.with("Cookie", "token="+adminToken),
			} {
				stranger.send(method, "/admin/api/"+route+"?token="+adminToken, "{}").sealed().refuses(401, "unauthorized")
			}
			from.send(method, "/ADMIN/Api/"+route+"/", "{}").sealed().refuses(401, "unauthorized")
		}
	})
	if commands.Total() != 0 {
		t.Errorf("strangers cost %v", commands)
	}
	omits(t, c.tally.Log(), adminToken[:20])
}

func TestAdminGuessesAreLimitedForEachAddress(t *testing.T) {
	t.Parallel()
	c, _ := serveAdmin(t, nil)
	guesser := c.proxying(address(1))
	for range 30 {
		guesser.asOwner().get("/admin/api/pages").succeeds()
		guesser.get("/admin/api/pages").refuses(401, "unauthorized")
	}
	for _, guess := range numbered("guess-%d", 5) {
		guesser.bearing(guess).get("/admin/api/pages").refuses(401, "unauthorized")
		guesser.bearing(guess).beginUpload().sealed().refuses(401, "unauthorized")
	}
	for _, token := range []string{"guess", adminToken} {
		guesser.bearing(token).get("/admin/api/pages").sealed().refuses(429, "rate_limited")
		// The file never ends, so a server that waited for the right token's would not answer.
		guesser.bearing(token).beginUpload().sealed().refuses(429, "rate_limited")
	}
	c.proxying(address(2)).asOwner().get("/admin/api/pages").succeeds()
	guesser.view("/a/", "ann").counts()
}

func TestAdminRoutesCannotBeDrivenByAnotherSite(t *testing.T) {
	t.Parallel()
	c, _ := serveAdmin(t, settings{"TALLY_HOSTS": "blog.test"})
	for route, method := range adminRoutes {
		for _, other := range []client{
			c.onPage("https://blog.test"), c.onPage("null"), c.onPage("http://127.0.0.1:1"),
			c.with("Sec-Fetch-Site", "cross-site"), c.with("Sec-Fetch-Site", "same-site"),
		} {
			other.asOwner().send(method, "/admin/api/"+route, "{}").sealed().refuses(403, "foreign_origin")
			other.bearing("guess").send(method, "/admin/api/"+route, "{}").refuses(403, "foreign_origin")
			other.send(http.MethodOptions, "/Admin/api/"+route, "").sealed().refuses(403, "foreign_origin")
		}
	}
	c.asOwner().onPage(c.tally.URL).get("/admin/api/pages").sealed().succeeds()
	c.asOwner().onPage("https://before-a-proxy.test").with("Sec-Fetch-Site", "same-origin").get("/admin/api/pages").succeeds()
}

func TestAdminErrorsAreNotForOtherSites(t *testing.T) {
	t.Parallel()
	c, _ := serveAdmin(t, nil)
	owner := c.asOwner()
	owner.get("/admin/nothing").sealed().refuses(404, "not_found")
	owner.get("/admin/api/set").sealed().refuses(405, "method_not_allowed")
	owner.send(http.MethodOptions, "/admin", "").sealed().refuses(405, "method_not_allowed")
	owner.announce("/aDmin/api/set", 1<<20).sealed().refuses(413, "too_large")
	owner.announce("/admin/api/import", 32<<20+1).sealed().refuses(413, "too_large", "32 MB")

	large := strings.Repeat("x", 70<<10)
	owner.with("Cookie", large).get("/admin/api/pages").sealed().refuses(413, "too_large")
	owner.stream(http.MethodPost, "/admin/api/set", io.MultiReader(strings.NewReader(large)), -1, "in chunks").
		sealed().refuses(413, "too_large")

	if a := c.get("/administrator"); a.header.Get("Access-Control-Allow-Origin") != "*" {
		a.fail("want a public answer")
	}
}

func TestAdminPageNamesItsOwnScripts(t *testing.T) {
	t.Parallel()
	c, _ := serveAdmin(t, nil)
	page := c.get("/admin").sealed()
	mentions(t, page.header.Get("Content-Security-Policy"), "script-src 'sha256-")
	mentions(t, string(page.body), "<script>")
}

func TestAdminUploadGetsAGoAheadOnlyIfItAsks(t *testing.T) {
	t.Parallel()
	c, _ := serveAdmin(t, nil)
	const file = "path,views\n/a/,5\n"
	conn, err := net.Dial("tcp", strings.TrimPrefix(c.tally.URL, "http://"))
	if err != nil {
		t.Fatal(err)
	}
	defer conn.Close()
	_ = conn.SetDeadline(time.Now().Add(30 * time.Second))
	answers := bufio.NewReader(conn)
	for _, step := range []struct {
		header string
		want   []int
	}{{"", []int{200}}, {"Expect: 100-continue\r\n", []int{100, 200}}, {"", []int{200}}} {
		fmt.Fprintf(conn, "POST /admin/api/import HTTP/1.1\r\nHost: tally\r\nAuthorization: Bearer %s\r\n%sContent-Length: %d\r\n\r\n%s",
			adminToken, step.header, len(file), file)
		for _, want := range step.want {
			response, err := http.ReadResponse(answers, nil)
			if err != nil || response.StatusCode != want {
				t.Fatalf("with %q: got %v, %v, want %d", step.header, response, err, want)
			}
			response.Body.Close()
		}
	}
}

func TestALargeBodyOverHTTP10TellsNothingOfTheToken(t *testing.T) {
	t.Parallel()
	c, _ := serveAdmin(t, nil)
	for _, token := range []string{"a-wrong-guess", adminToken} {
		conn, err := net.Dial("tcp", strings.TrimPrefix(c.tally.URL, "http://"))
		if err != nil {
			t.Fatal(err)
		}
		fmt.Fprintf(conn, "POST /admin/api/import HTTP/1.0\r\nAuthorization: Bearer %s\r\nContent-Length: 20000\r\n\r\n", token)
		if status, _ := bufio.NewReader(conn).ReadString('\n'); !strings.Contains(status, "413") {
			t.Errorf("%s got %q", token, status)
		}
		conn.Close()
	}
}
