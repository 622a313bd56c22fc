package themes

import (
	"bytes"
	_ "embed"
	"encoding/json"
	"fmt"
	"maps"
	"mime"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/tally/tally/internal/testenv"
	"github.com/tally/tally/internal/testenv/chromium"
)

//go:embed testdata/probes.js
var probes string

// standIn is Tally's address in the testdata. A site is built once and then served with several Tallys.
const standIn = "http://tally.test"

// clients has a page for each use of Waline and Open Heart.
const clients = "testdata/clients"

// notFound is the page for every address that a site lacks.
const notFound = "404.html"

var oldService = regexp.MustCompile(`^\w+ \w+://([^/]*(ibruce|vercount|leancloud|lncld)|.*/bsz\.js)`)

// counts are what Tally holds for the two posts and the site.
type counts struct{ hello, chinese, siteViews, siteVisitors, likes, loves int }

// seeded differ from each other, so that a number in the wrong place shows.
var seeded = counts{hello: 41, chinese: 700, siteViews: 9000, siteVisitors: 300, likes: 12, loves: 25}

// A blog is a folder of pages with a seeded Tally and a Redis of its own, and one reader.
type blog struct {
	*chromium.Tab
	t      *testing.T
	origin string
	api    string
	redis  *testenv.Redis
}

func newBlog(t *testing.T, dir string, given testenv.Settings) *blog {
	t.Helper()
	return newBlogUnder(t, "/", dir, given)
}

// newBlogUnder is for a blog whose home page is at a path within the folder.
func newBlogUnder(t *testing.T, home, dir string, given testenv.Settings) *blog {
	t.Helper()
	testenv.OnlyInCI(t)
	b := &blog{t: t, redis: testenv.StartRedis(t)}
	files := http.NewServeMux()
	server := httptest.NewServer(files)
	t.Cleanup(server.Close)
	b.origin = strings.Replace(server.URL, "127.0.0.1", "blog.test", 1)

	settings := testenv.Settings{"REDIS_URL": b.redis.URL(), "TALLY_HOSTS": "blog.test", "TALLY_SITE_URL": server.URL + home}
	maps.Copy(settings, given)
	seed(t, settings)
	b.api = testenv.StartTally(t, settings, "serve").URL

	files.Handle("/npm/", http.StripPrefix("/npm", http.FileServer(http.Dir(testenv.NodeModules(t, ".")))))
	files.Handle("/", pointedAt(b.api, dir))

	b.Tab = chromium.NewTab(t)
	b.RunFirst(probes)
	t.Cleanup(func() {
		for _, request := range b.Requests() {
			if oldService.MatchString(request) {
				t.Errorf("the page asked the old service: %s", request)
			}
		}
	})
	return b
}

func seed(t *testing.T, settings testenv.Settings) {
	t.Helper()
	for _, command := range []string{
		fmt.Sprintf("set /hello/ views=%d like=%d love=%d", seeded.hello, seeded.likes, seeded.loves),
		fmt.Sprintf("set /你好/ views=%d", seeded.chinese),
		fmt.Sprintf("set site views=%d uniques=%d", seeded.siteViews, seeded.siteVisitors),
	} {
		if tally := testenv.NewTally(t, settings, strings.Fields(command)...); tally.Run() != 0 {
			t.Fatalf("tally %s: %s", command, tally.Log())
		}
	}
}

// pointedAt serves a folder as a static host does, with api in place of standIn.
func pointedAt(api, dir string) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		for _, name := range []string{r.URL.Path, r.URL.Path + ".html", r.URL.Path + "/index.html", notFound} {
			file, err := os.ReadFile(filepath.Join(dir, name))
			if err != nil {
				continue
			}
			w.Header().Set("Content-Type", mime.TypeByExtension(filepath.Ext(name)))
			if name == notFound {
				w.WriteHeader(http.StatusNotFound)
			}
			_, _ = w.Write(bytes.ReplaceAll(file, []byte(standIn), []byte(api)))
			return
		}
		http.NotFound(w, r)
	}
}

// visit opens a page and waits until it has acted on Tally's answers.
func (b *blog) visit(path string) {
	b.t.Helper()
	b.Open(b.origin + path)
	b.Expect("settled()", true)
}

// follow clicks a link to a path, and fails if that loads a new document.
func (b *blog) follow(path string) {
	b.t.Helper()
	b.Run(`window.sameDocument = true;
		[...document.links].find(link => decodeURI(link.pathname) === "` + path + `" && !link.hash).click()`)
	b.Expect("[decodeURI(location.pathname), window.sameDocument]", []any{path, true})
}

// shows waits until the elements of the selectors read as wanted, in order. A hidden one reads "".
func (b *blog) shows(selectors []string, want ...string) {
	b.t.Helper()
	list, err := json.Marshal(selectors)
	must(b.t, err)
	b.Expect("shown("+string(list)+")", want)
}

// holds waits until the native API reads the wanted counts.
func (b *blog) holds(want counts) {
	b.t.Helper()
	testenv.EventuallyEqual(b.t, "the counts", b.read, want)
}

func (b *blog) read() counts {
	b.t.Helper()
	var answer struct {
		Views          map[string]int
		Reactions      map[string]struct{ Like, Love int }
		SitePv, SiteUv int
	}
	b.post("/views", `{"paths": ["/hello/", "/你好/"], "include": ["reactions"]}`, &answer)
	reactions := answer.Reactions["/hello/"]
	return counts{answer.Views["/hello/"], answer.Views["/你好/"], answer.SitePv, answer.SiteUv, reactions.Like, reactions.Love}
}

// post calls the native API from the reader's address, and so spends from the reader's limits.
func (b *blog) post(route, body string, answer any) {
	b.t.Helper()
	response, err := http.Post(b.api+route, "application/json", strings.NewReader(body))
	must(b.t, err)
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		b.t.Fatalf("POST %s: %s", route, response.Status)
	}
	must(b.t, json.NewDecoder(response.Body).Decode(answer))
}

// ranks waits until /top lists the wanted titles, in order.
func (b *blog) ranks(want ...string) {
	b.t.Helper()
	b.Expect(`fetch("`+b.api+`/top?titled=true").then(answer => answer.json()).then(({top}) => top.map(page => page.title))`, want)
}
