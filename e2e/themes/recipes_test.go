package themes

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/tally/tally/internal/testenv"
)

// generators has the npm packages, and a site for each recipe that lacks only the docs' snippets.
const generators = "testdata/generators"

// Every site has these posts in this order. Their names are awkward on purpose.
var (
	posts       = []string{"Hello", "Node", "Tea"}
	slugs       = []string{"hello", "node.js", "茶"}
	postViews   = []int{1, 5, 3}
	byPostViews = []string{"Node", "Tea", "Hello"}
)

// A layout says where a site keeps its pages.
type layout struct {
	home     string
	postPath string // with %s for the slug
}

var underBlog = layout{"/blog/", "/blog/posts/%s/"}

// A recipe is a site's source, and the blog that will serve what is built from it.
type recipe struct {
	*blog
	layout
	source, public string
}

// newRecipe pastes the snippets under some headings of docs/recipes.md, and gives the posts their views.
func newRecipe(t *testing.T, site string, paths layout, settings testenv.Settings, headings ...string) recipe {
	t.Helper()
	r := recipe{source: copySite(t, filepath.Join(generators, site)), public: t.TempDir(), layout: paths}
	r.blog = newBlogUnder(t, paths.home, r.public, settings)
	paste(t, r.source, r.api, "recipes.md", headings...)
	for i, slug := range slugs {
		for visitor := range postViews[i] {
			r.post("/view", fmt.Sprintf(`{"path": %q, "visitor": "reader-%d"}`, r.pathOf(slug), visitor), new(any))
		}
	}
	return r
}

func (r recipe) pathOf(slug string) string { return fmt.Sprintf(r.postPath, slug) }

// npx runs a generator from npm.
func (r recipe) npx(program string, args ...string) {
	r.t.Helper()
	testenv.Program(r.t, "node")
	linkModules(r.t, r.source, generators)
	run(r.t, r.source, filepath.Join(r.source, "node_modules", ".bin", program), args...)
}

// publish serves a built folder, and its 404 page at every other address.
func (r recipe) publish(built string) {
	r.t.Helper()
	must(r.t, os.CopyFS(filepath.Join(r.public, r.home), os.DirFS(filepath.Join(r.source, built))))
	if r.home != "/" {
		must(r.t, os.Link(filepath.Join(r.public, r.home, notFound), filepath.Join(r.public, notFound)))
	}
}

// listsRanking waits for the links of <tally-top>.
func (r recipe) listsRanking() {
	r.t.Helper()
	r.Expect(`[...document.querySelector("tally-top").shadowRoot.querySelectorAll("a")].map(link => link.text)`, byPostViews)
}

// countsAndReacts waits on the first post until its view counts, and then likes it.
func (r recipe) countsAndReacts() {
	r.t.Helper()
	const like = `document.querySelector("tally-reactions").shadowRoot.querySelector("button")`
	r.shows([]string{"[data-tally=views]"}, "2 views")
	r.Click(like)
	r.Expect(fmt.Sprintf(`fetch("%s/reactions?path=%s").then(answer => answer.json()).then(page => page.reactions.like)`, r.api, r.pathOf(slugs[0])), 1)
}

func (r recipe) marksThe404Page() {
	r.t.Helper()
	r.Open(r.origin + "/blog/mistyped/")
	r.Expect(`document.querySelectorAll("[data-tally-skip]").length`, 1)
}

// testStaticSite is for a site whose home page has the widget's sorted list, and one sorted at build time.
func (r recipe) testStaticSite(build func(recipe)) {
	r.t.Helper()
	build(r)
	r.Open(r.origin + r.home)
	r.shows([]string{"[data-tally-sort] li"}, "Node 5", "Tea 3", "Hello 1")
	r.shows([]string{"#built a"}, byPostViews...)
	r.listsRanking()
	r.Open(r.origin + r.pathOf(slugs[0]))
	r.countsAndReacts()
	r.marksThe404Page()
}

// testOrderWithoutRedis builds while Tally answers 503.
func (r recipe) testOrderWithoutRedis(build func(recipe)) {
	r.t.Helper()
	r.redis.Kill()
	// For a moment Tally still has the counts in memory.
	r.Expect(`fetch("`+r.api+`/views?path=`+r.pathOf(slugs[0])+`").then(answer => answer.status)`, 503)
	build(r)
	r.Open(r.origin + r.home)
	r.shows([]string{"#built a"}, posts...)
}

func TestHugoRecipe(t *testing.T) {
	testenv.OnlyInCI(t)
	hugo := testenv.Program(t, "hugo")
	site := func(t *testing.T) recipe {
		return newRecipe(t, "hugo", underBlog, nil, "Hugo", "In a Hugo build")
	}
	build := func(r recipe) {
		run(r.t, r.source, hugo, "--baseURL", r.origin+r.home)
		r.publish("public")
	}
	t.Run("with canonifyURLs", func(t *testing.T) {
		t.Setenv("HUGO_CANONIFYURLS", "true")
		site(t).testStaticSite(build)
	})
	t.Run("without canonifyURLs", func(t *testing.T) {
		site(t).testStaticSite(build)
	})
	t.Run("without Redis", func(t *testing.T) {
		site(t).testOrderWithoutRedis(build)
	})
}

func TestEleventyRecipe(t *testing.T) {
	site := func(t *testing.T) recipe {
		return newRecipe(t, "eleventy", underBlog, nil, "Eleventy", "In a JavaScript build")
	}
	build := func(r recipe) {
		r.npx("eleventy")
		r.publish("public")
	}
	t.Run("with Redis", func(t *testing.T) { site(t).testStaticSite(build) })
	t.Run("without Redis", func(t *testing.T) { site(t).testOrderWithoutRedis(build) })
}

func TestVitePressRecipe(t *testing.T) {
	r := newRecipe(t, "vitepress", layout{"/blog/", "/blog/posts/%s.html"}, nil, "VitePress")
	r.npx("vitepress", "build")
	r.publish(".vitepress/dist")
	cards := []string{"[data-views-path]"}

	r.marksThe404Page()
	r.follow("/blog/")
	r.shows(cards, "1", "5", "3")
	r.listsRanking()
	r.follow("/blog/posts/hello.html")
	r.countsAndReacts()
	r.follow("/blog/")
	r.shows(cards, "2", "5", "3")
	r.listsRanking()
	r.Expect(`document.querySelector("tally-top").getAttribute("prefix")`, "/blog/posts/")
	r.Reload()
	r.shows(cards, "2", "5", "3")
	r.listsRanking()
}

func TestNextJSRecipe(t *testing.T) {
	r := newRecipe(t, "nextjs", layout{"/", "/blog/%s/"}, testenv.Settings{"TALLY_SLUG_PATH": "/blog/{slug}/"}, "Next.js", "In React state")
	r.post("/react", `{"slug": "茶", "kind": "love"}`, new(any))
	r.npx("next", "build", "--webpack") // Turbopack does not follow the link to node_modules
	r.publish("out")
	sorted := []string{"section a"}

	r.Open(r.origin + "/")
	r.shows([]string{"main p"}, "Hello 1", "Node 5", "Tea 3")
	r.listsRanking()
	r.shows(sorted, byPostViews...)
	r.Click(`document.querySelector("section button + button")`)
	r.shows(sorted, "Tea", "Hello", "Node")
	r.follow("/blog/hello")
	r.countsAndReacts()
	r.Run("history.back()")
	r.listsRanking()
	r.marksThe404Page()
}
