package page

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

func moves(t *testing.T, list string) *Overrides {
	o := &Overrides{}
	for move := range strings.SplitSeq(list, ", ") {
		from, to, _ := strings.Cut(move, " ")
		var err error
		if o, err = o.WithMove(from, to); err != nil {
			t.Fatalf("%s: %v", list, err)
		}
	}
	return o
}

func TestWhereMovesLead(t *testing.T) {
	for list, want := range map[string]map[string]string{
		"/a/ /b/":                      {"/a/": "/b/", "/b/": "/b/", "/a/x/": "/a/x/"},
		"/a/ /b/, /b/ /c/":             {"/a/": "/c/", "/b/": "/c/"},
		"/a/ /b/, /c/ /a/":             {"/c/": "/b/"},
		"/a/ /b/, /b/ /a/":             {"/a/": "/a/", "/b/": "/a/"},
		"/a/ /b/, /b/ /c/, /c/ /a/":    {"/a/": "/a/", "/b/": "/a/", "/c/": "/a/"},
		"/old/* /new/*":                {"/old/": "/new/", "/old/x/y.html": "/new/x/y.html", "/older/": "/older/"},
		"/old/* /new/*, /new/* /old/*": {"/old/x/": "/old/x/", "/new/x/": "/old/x/"},
		"/old/* /new/*, /old/x/ /x/":   {"/old/x/": "/x/", "/old/y/": "/new/y/"},
		"/* /blog/*":                   {"/": "/blog/", "/x/": "/blog/x/", "/blog/x/": "/blog/x/"},
		"/blog/* /*":                   {"/blog/x/": "/x/", "/x/": "/x/"},
		"/* /blog/*, /blog/* /*":       {"/blog/x/": "/x/", "/x/": "/x/"},

		"/*.html /*/": {
			"/a.html": "/a/", "/2026/01/a.html": "/2026/01/a/", "/#/a.html": "/#/a/", "/a/": "/a/", "/": "/", "/feed.xml": "/feed.xml",
			"/node.js.html": "/node.js", "/.html": "/.html", "/a/.html": "/a/.html", "/...html": "/...html",
			"/a.html.html": "/a.html.html", "/a/?q=b.html": "/a/?q=b.html",
		},
		"/*/ /*.html":                    {"/a/": "/a.html", "/": "/", "/index/": "/index/", "/a/index/": "/a/index/"},
		"/*.html /*/, /*/ /*.html":       {"/a/": "/a.html", "/a.html": "/a.html"},
		"/*.html /*.en.html":             {"/a.html": "/a.en.html", "/a.en.html": "/a.en.html"},
		"/*/amp/ /*/":                    {"/a/amp/": "/a/", "/amp/": "/amp/"},
		"/post-*.html /posts/*/":         {"/post-7.html": "/posts/7/", "/about.html": "/about.html"},
		"/*.html /*/, /old/* /new/*":     {"/old/a.html": "/new/a/"},
		"/*.html /*/, /a.html /b/":       {"/a.html": "/b/", "/c.html": "/c/"},
		"/a/ /a.html, /*.html /*/":       {"/a.html": "/a/", "/a/": "/a/"},
		"/*.html /*/, /*.en.html /en/*/": {"/a.en.html": "/en/a/", "/a.html": "/a/"},
	} {
		o, err := ParseOverrides(moves(t, list).String())
		if err != nil {
			t.Fatal(err)
		}
		for path, to := range want {
			if got := o.Resolve(path); got != to || (path != to && !slices.Contains(o.FormerNames(to), path)) {
				t.Errorf("%s: %s leads to %s, which was %v; want %s", list, path, got, o.FormerNames(got), to)
			}
		}
	}
}

func TestFormerNamesComeOnceAndTheNearestFirst(t *testing.T) {
	for list, want := range map[string]string{
		"/a/ /b/":                                   "",
		"/a/ /z/, /z/ /new/x/, /b/ /new/x/":         "/b/ /z/ /a/",
		"/old/* /new/*, /x/* /new/x/*":              "/old/x/ /x/",
		"/old/* /new/*, /old/x/ /elsewhere/":        "",
		"/old/x/ /new/x/, /old/* /new/*, /a/ /old/": "/old/x/",
	} {
		if got := strings.Join(moves(t, list).FormerNames("/new/x/"), " "); got != want {
			t.Errorf("%s: got %q, want %q", list, got, want)
		}
	}
}

func TestMovesThatMakeNoSenseAreRefused(t *testing.T) {
	o := moves(t, "/old/* /new/*, /*.html /*/")
	for _, move := range [][2]string{
		{"/*.htm", "/*"},
		{"/*.htm", "/a/"},
		{"/*/*.htm", "/*/*/"},
		{"/a/", "/a.html"},
		{"/a/*/", "/a/*.html"},
		{"/a/", "/a/"},
		{"/a/*", "/b/"},
		{"/a*", "/b*"},
		{"/*/a/*", "/b/*"},
		{"/new/x/", "/old/x/"},
		{"/old/*", "/other/*"},
	} {
		if _, err := o.WithMove(move[0], move[1]); err == nil {
			t.Errorf("accepted %v", move)
		}
	}
}

func TestAfterAnyMovesEveryPageComesToRest(t *testing.T) {
	random := rand.New(rand.NewPCG(2027, 3))
	folders := []string{"/", "/a/", "/b/", "/a/b/", "/b/a/"}
	for range 2000 {
		o := &Overrides{}
		for range 4 {
			leaves := [][]string{{"*"}, {"", "x/", "x.html"}, {"*/", "*.html", "*/x/"}}[random.IntN(3)]
			name := func() string { return folders[random.IntN(5)] + leaves[random.IntN(len(leaves))] }
			if next, err := o.WithMove(name(), name()); err == nil {
				o = next
			}
		}
		for _, outer := range folders {
			for _, inner := range folders {
				if path := outer + inner[1:] + "x/"; o.Resolve(o.Resolve(path)) != o.Resolve(path) {
					t.Fatalf("%s never rests under %s", path, o)
				}
			}
		}
	}
}

func TestPatterns(t *testing.T) {
	for pattern, pages := range map[string][2][]string{
		"/a/":       {{"/a/"}, {"/a/b/", "/"}},
		"/tags/*":   {{"/tags/", "/tags/go/2/"}, {"/tagsx/", "/a/tags/"}},
		"/*/page/*": {{"/a/b/page/2/"}, {"/page/2/"}},
		"/a*a/":     {{"/aa/", "/a/b/a/"}, {"/a/"}},
	} {
		o := new(Overrides).WithHidden(pattern)
		for i, paths := range pages {
			for _, path := range paths {
				_, hidden := o.Hides(path)
				if _, still := o.WithoutHidden(pattern).Hides(path); hidden != (i == 0) || still {
					t.Errorf("%s hides %s: %v, and once undone: %v", pattern, path, hidden, still)
				}
			}
		}
	}
}
