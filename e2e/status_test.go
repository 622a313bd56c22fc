package e2e

import (
	"html"
	"net/http"
	"net/http/httptest"
	"strconv"
	"strings"
	"testing"

	"github.com/tally/tally/internal/testenv"
)

// statusPage returns the page at /, with its entities decoded.
func (c client) statusPage() string {
	c.t.Helper()
	return html.UnescapeString(string(c.get("/").body))
}

func TestStatusPageOfAReadyTallyShowsTheTagAndCostsNothing(t *testing.T) {
	t.Parallel()
	blog := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) { t.Errorf("the blog was asked for %s", r.URL) }))
	defer blog.Close()
	c, redis := serve(t, settings{"TALLY_HOSTS": "private.test", "TALLY_SITE_URL": blog.URL, "TALLY_ADMIN_TOKEN": adminToken, "TALLY_API_KEY": apiKey})
	commands := redis.CommandsDuring(func() {
		for range 50 {
			page := c.statusPage()
			mentions(t, page, "Tally is ready", `<script async src="`+c.tally.URL+`/widget.js"></script>`, `href="/admin"`)
			omits(t, page, adminToken, apiKey, "private.test", blog.URL, redis.URL())
		}
	})
	if commands.Total() != 0 {
		t.Errorf("the page was billed %v", commands)
	}
	a := c.get("/")
	a.compare([]string{"noindex", "no-store"}, []string{a.header.Get("X-Robots-Tag"), a.header.Get("Cache-Control")})
	mentions(t, c.with("Accept-Language", "zh-CN,en;q=0.8").statusPage(), `lang="zh-CN"`, "Tally 已就绪")
	mentions(t, c.with("Accept-Language", "de").statusPage(), `lang="en"`, "Tally is ready")
}

func TestStatusPageSaysWhatIsMissingInTheHostsOwnTerms(t *testing.T) {
	t.Parallel()
	for host, trial := range map[string]struct {
		given        settings
		want, unwant []string
	}{
		"Vercel": {settings{"VERCEL": "1"}, []string{"open Storage", "Environment Variables", `src="https://`}, []string{"fly secrets", ".env"}},
		"Fly":    {settings{"FLY_APP_NAME": "app"}, []string{"fly secrets set REDIS_URL=", "fly secrets set TALLY_HOSTS="}, []string{"Vercel", ".env"}},
		"other":  {nil, []string{".env", "TALLY_ADMIN_TOKEN="}, []string{"Vercel", "fly secrets"}},
	} {
		t.Run(host, func(t *testing.T) {
			page := connect(t, testenv.StartTally(t, trial.given, "serve")).statusPage()
			mentions(t, page, append(trial.want, "Tally is not ready", "No Redis is set", "No blog host is set", "No admin token is set")...)
			omits(t, page, append(trial.unwant, "/admin")...)
		})
	}
}

func TestStatusPageNeedsAHostUnlessTheOwnersServerCounts(t *testing.T) {
	t.Parallel()
	c, redis := serve(t, nil)
	mentions(t, c.statusPage(), "Tally is not ready", "Redis answers", "No blog host is set")
	mentions(t, serveFrom(t, redis.URL(), settings{"TALLY_API_KEY": apiKey}).statusPage(), "Tally is ready", "No blog host is set")
}

func TestStatusPageFollowsAnOutageWithoutNamingTheServer(t *testing.T) {
	t.Parallel()
	c, redis := serve(t, settings{"TALLY_SITE_URL": "http://127.0.0.1:1/", "VERCEL": "1"})
	redis.Kill()
	page := c.statusPage()
	mentions(t, page, "Tally is not ready", "Redis is not answering", "check that Redis runs", "under Storage")
	omits(t, page, strings.TrimPrefix(redis.URL(), "redis://"))
	redis.Start()
	testenv.Eventually(t, "the page to say ready", func() bool { return strings.Contains(c.statusPage(), "Tally is ready") })
}

func TestStatusPageTakesItsAddressFromTheRequestAsText(t *testing.T) {
	t.Parallel()
	c := connect(t, testenv.StartTally(t, nil, "serve"))
	proxied := c.with("X-Forwarded-Proto", "https").with("X-Forwarded-Host", "count.example.com")
	mentions(t, proxied.statusPage(), `src="https://count.example.com/widget.js"`)

	odd := c.with("X-Forwarded-Host", "a\"><b>`c`").with("X-Forwarded-Proto", "<i>")
	omits(t, string(odd.get("/").body), "<b>", "<i>", "<code>c")
	mentions(t, odd.statusPage(), "src=\"http://a&#34;&gt;&lt;b&gt;`c`/widget.js\"")
}

func TestMistakesOnVercelAreNamedWithoutTheirValues(t *testing.T) {
	t.Parallel()
	given := settings{"TALLY_ADMIN_TOKEN": "hunter2", "TALLY_BLOCKED": "my-neighbour", "TALLY_MAX_PAGES": "plenty"}
	if code := testenv.NewTally(t, given, "serve").Run(); code != 1 {
		t.Errorf("exit code %d on another host, want 1", code)
	}

	given["VERCEL"] = "1"
	c := connect(t, testenv.StartTally(t, given))
	page := c.statusPage()
	mentions(t, page, "Tally is not ready", "TALLY_ADMIN_TOKEN", "at least 16", "TALLY_BLOCKED", "TALLY_MAX_PAGES", "Environment Variables")
	omits(t, page, "hunter2", "my-neighbour", "plenty", "TALLY_HOSTS", "widget.js")
	mentions(t, c.with("Accept-Language", "zh").statusPage(), "至少 16 位")
	mentions(t, c.tally.Log(), "TALLY_MAX_PAGES: use a whole number")

	c.view("/a/", "ann").refuses(503, "unavailable", "a setting has a mistake")
	for _, route := range []string{"/healthz", "/widget.js", "/admin", "/admin/api/overview", "/nothing"} {
		response, err := c.http.Get(c.tally.URL + route) // the description has no 503 for these
		if err != nil {
			t.Fatal(err)
		}
		response.Body.Close()
		if response.StatusCode != http.StatusServiceUnavailable {
			t.Errorf("%s answered %d, want 503", route, response.StatusCode)
		}
	}
}

func TestMistakesOnVercelThatShowOnlyAtTheStartAreNamedToo(t *testing.T) {
	t.Parallel()
	port := strconv.Itoa(testenv.FreePort(t))
	for name, given := range map[string]settings{
		"REDIS_URL":          {"REDIS_URL": "redis://:hunter2@127.0.0.1:1/first"},
		"TALLY_METRICS_PORT": {"PORT": port, "TALLY_METRICS_PORT": port},
	} {
		given["VERCEL"] = "1"
		page := connect(t, testenv.StartTally(t, given)).statusPage()
		mentions(t, page, name+"</code> has a mistake")
		omits(t, page, "hunter2")
	}
}
