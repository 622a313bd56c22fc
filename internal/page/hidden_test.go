package page

import (
	"strings"
	"testing"
)

func TestAHiddenNameFollowsItsPage(t *testing.T) {
	for _, stored := range []string{
		`{"moved":{"/draft/":"/b/"},"hidden":["/draft/"]}`,
		`{"moved":{"/draft/":"/a/","/a/":"/b/"},"hidden":["/draft/","/a/","/b/"]}`,
	} {
		o, err := ParseOverrides(stored)
		if err != nil {
			t.Fatal(err)
		}
		if o.shows("/b/") || !o.shows("/c/") {
			t.Errorf("%s hides the wrong pages", stored)
		}
		for _, name := range []string{"/draft/", "/b/"} {
			if !o.WithoutHidden(name).shows("/b/") {
				t.Errorf("%s: undoing %s leaves the page hidden", stored, name)
			}
		}
	}
}

func TestAHiddenPatternFollowsOnlyARename(t *testing.T) {
	for name, test := range map[string]struct{ hide, moves, stored, hidden, shown string }{
		"to an empty folder":       {"/drafts/*", "/drafts/* /wip/*", "/drafts/a/ /x/", "/wip/a/ /wip/later/", "/x/"},
		"inside a renamed folder":  {"/blog/tags/*", "/blog/* /*", "/blog/a/ /blog/tags/go/", "/tags/go/", "/a/"},
		"part of a hidden folder":  {"/drafts/*", "/drafts/old/* /attic/*", "/drafts/old/a/", "/attic/a/", "/x/"},
		"a new ending":             {"/secret-*.html", "/*.html /*/", "/secret-a.html /a.html", "/secret-a/", "/a/"},
		"into the root":            {"/amp/*", "/amp/* /*", "/amp/a/ /a/", "", "/a/ /b/"},
		"into an empty root":       {"/amp/*", "/amp/* /*", "/amp/a/", "", "/a/ /b/"},
		"into its parent":          {"/posts/amp/*", "/posts/amp/* /posts/*", "", "", "/posts/a/"},
		"into a public folder":     {"/amp/*", "/amp/* /posts/*", "/amp/a/ /posts/b/", "", "/posts/a/ /posts/b/"},
		"which is renamed later":   {"/amp/*", "/amp/* /posts/*, /posts/* /blog/*", "/posts/b/", "", "/blog/b/"},
		"one page out of a folder": {"/drafts/*", "/drafts/a/ /a/", "/drafts/a/", "/drafts/b/", "/a/"},
	} {
		o := new(Overrides).WithHidden(test.hide)
		for move := range strings.SplitSeq(test.moves, ", ") {
			from, to, _ := strings.Cut(move, " ")
			var err error
			if o, err = o.WithRename(from, to, strings.Fields(test.stored)); err != nil {
				t.Fatal(err)
			}
		}
		for path := range strings.FieldsSeq(test.hidden) {
			if o.shows(path) {
				t.Errorf("%s: %s shows %s", name, o, path)
			}
		}
		for path := range strings.FieldsSeq(test.shown) {
			if !o.shows(path) {
				t.Errorf("%s: %s hides %s", name, o, path)
			}
		}
	}
}
