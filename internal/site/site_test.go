package site_test

import (
	"testing"

	"github.com/tally/tally/internal/site"
)

func newSet(list string) (*site.Set, error) {
	sites, err := site.ParseSites(list)
	if err != nil {
		return nil, err
	}
	return site.NewSet(sites[0], sites[1:]...)
}

func TestAHostFindsTheSiteThatFitsBest(t *testing.T) {
	set, err := newSet("blog=*.example.com, https://Example.com/, www.old.example:8443, bücher.example; docs=docs.example.com,*.docs.example.com;")
	if err != nil {
		t.Fatal(err)
	}
	for host, want := range map[string]string{
		"example.com": "blog", "WWW.example.com.:443": "blog", "old.example": "blog", "a.b.example.com": "blog",
		"xn--bcher-kva.example": "blog",
		"docs.example.com":      "docs", "www.docs.example.com": "docs", "v2.docs.example.com": "docs",
		"notexample.com": "", "example.com.other.example": "", "": "",
	} {
		got, ok := set.ForHost(host)
		named, _ := set.Named(want)
		if got != named || ok != (want != "") || ok && !got.Has(host) {
			t.Errorf("ForHost(%q) = %v, %v; want %q", host, got, ok, want)
		}
	}
	if home := set.Default().URL.String(); home != "https://example.com/" {
		t.Errorf("the home page is %s, want the first host that is not a wildcard", home)
	}
}

func TestTheHomePageBringsItsHost(t *testing.T) {
	home, err := site.ParseURL("https://name.github.io/blog?utm=x")
	if err != nil {
		t.Fatal(err)
	}
	s, err := site.New(site.DefaultName, []string{"example.com"}, home)
	if err != nil || !s.Has("name.github.io") || !s.Has("example.com") || s.Has("other.github.io") || s.Home != "/blog/" {
		t.Errorf("got %+v, %v", s, err)
	}
}

func TestBadSitesAreRefused(t *testing.T) {
	for _, list := range []string{
		"a.example", "a=", "=a.example", "Docs=a.example", "a{b}=a.example", "a=*", "a=a.*.example", "a=ftp://a.example",
		"a=a.example,b=b.example", "a=a.example;a=b.example", "a=a.example;b=www.a.example",
	} {
		if _, err := newSet(list); err == nil {
			t.Errorf("%q was accepted", list)
		}
	}
}

func TestHostOfGivesAHostOrNothing(t *testing.T) {
	for header, want := range map[string]string{
		"https://Example.com": "example.com", "http://example.com.:80/a?b=https://c": "example.com", "http://[::1]:4000": "::1",
		"": "", "null": "", "file:///a": "", "/a?b=https://example.com": "", "https://<b>": "", "https://example.com:x@other.example": "",
	} {
		if got := site.HostOf(header); got != want {
			t.Errorf("HostOf(%q) = %q, want %q", header, got, want)
		}
	}
}

func TestATranslatedPageHasTheHostOfItsOriginal(t *testing.T) {
	for label, want := range map[string]string{
		"blog-example": "blog.example", "www-blog-example": "www.blog.example", "my--blog-example": "my-blog.example",
		"1-en--us-example-com": "en-us.example.com", "1-blog-example": "1.blog.example",
		"0-bcher--kva-example": "xn--bcher-kva.example", "1-0-----16pw588q-com": "xn----16pw588q.com",
		"fork.blog-example": "fork.blog-example.translate.goog", "-": "",
	} {
		if got := site.HostOf("https://" + label + ".translate.goog/a/?_x_tr_sl=sv"); got != want {
			t.Errorf("%s: got %q, want %q", label, got, want)
		}
	}
}

func TestOnlyTheReadersOwnMachineIsLocal(t *testing.T) {
	for host, want := range map[string]bool{
		"localhost": true, "blog.localhost": true, "127.0.0.2": true, "::1": true, "0.0.0.0": true,
		"": false, "localhost.example": false, "127.example": false, "192.168.1.2": false,
	} {
		if got := site.IsLocal(host); got != want {
			t.Errorf("IsLocal(%q) = %v", host, got)
		}
	}
}
