package page

import (
	"slices"
	"testing"
)

func TestTwinsAreValidNamesOfOneFamily(t *testing.T) {
	for name, want := range map[string][]string{
		"/a/":           {"/a/", "/a.html", "/a/index/"},
		"/go-1.26.html": {"/go-1.26.html", "/go-1.26/", "/go-1.26/index/"},
		"/node.js":      {"/node.js", "/node.js.html", "/node.js/index/"},
		"/index/":       {"/index/", "/"},
		"/a.html#/b/":   {"/a.html#/b/", "/a/#/b/", "/a/index/#/b/"},
	} {
		got := new(Overrides).Spellings(name).Names
		if !slices.Equal(got, want) {
			t.Errorf("%s is spelled %q, want %q", name, got, want)
		}
		for _, twin := range got {
			if again, _ := new(Namer).FromPath(twin); again != twin || Family(twin) != Family(name) {
				t.Errorf("%s is named %s, and of the family %q", twin, again, Family(twin))
			}
		}
	}
	if Family("/a/") == Family("/a/b/") || Family("/a.htm") == Family("/a/") || Family("/?p=1") == Family("/?p=2") {
		t.Error("two pages are of one family")
	}
}
