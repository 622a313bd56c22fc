package referrer_test

import (
	"regexp"
	"strings"
	"testing"

	"github.com/tally/tally/internal/referrer"
	"github.com/tally/tally/internal/site"
)

var blog = &site.Site{Hosts: []string{"my-blog.example", "m.notes.example", "*.pages.example", "xn--bcher-kva.example"}}

// spellings lists what may be sent, by the host that it counts for.
var spellings = map[string][]string{
	"forum.example": {
		"forum.example", "https://forum.example", "https://forum.example/t/1?user=ann#reply", "//forum.example/t/1",
		"HTTP://WWW.Forum.Example.:8080/", "forum.example:8080", " forum.example\n", "m.forum.example",
		"https://ann:secret@forum.example/", "https://forum.example/@ann", `https://forum.example\@other.example`,
		"forum.example/out?to=https://other.example/", "https://www-forum-example.translate.goog/",
		"https://forum.example/" + strings.Repeat("long/", 2000),
	},
	"xn--fsqu00a.xn--fiqs8s": {"https://例子.中国/文章", "例子。中国:443", "XN--FSQU00A.xn--fiqs8s"},
	"google.com": {
		"https://www.google.com/", "google.de", "www.google.co.uk", "www.google.com.hk", "google.com.co", "google.co",
		"android-app://com.google.android.googlequicksearchbox/https/www.google.com", "com.google.android.googlequicksearchbox",
	},
	"mail.google.com":  {"https://mail.google.com/", "android-app://com.google.android.gm/"},
	"bing.com":         {"www.bing.com", "cn.bing.com"},
	"baidu.com":        {"www.baidu.com", "m.baidu.com"},
	"yandex.com":       {"yandex.ru", "yandex.com.tr", "ya.ru"},
	"search.yahoo.com": {"search.yahoo.co.jp", "uk.search.yahoo.com", "r.search.yahoo.com"},
	"facebook.com":     {"https://l.facebook.com/l.php?u=x", "lm.facebook.com", "m.facebook.com"},
	"x.com":            {"https://t.co/abc", "mobile.twitter.com"},
	"org.some.app":     {"android-app://org.some.app/"},
}

var leftOut = map[string][]string{
	"the site's own": {
		"https://my-blog.example/a/", "WWW.my-blog.example:443", "m.my-blog.example", "m.notes.example", "draft.pages.example",
		"https://my--blog-example.translate.goog/a/", "bücher.example",
	},
	"an address": {
		"203.0.113.7", "http://203.0.113.7:8080/", "203.0.113.7.", "２０３.０.１１３.７", "0xcb.0x0.0x71.0x7", "3405803783",
		"http://[2001:db8::1]/", "2001:db8::1", "[::ffff:203.0.113.7]", "203-0-113-7.translate.goog",
		"203.0.113.7.nip.io", "ec2-203-0-113-7.compute.example",
	},
	"private": {"http://localhost:1313/", "app.localhost", "anns-laptop.local", "nas.home.arpa", "http://wiki/"},
	"junk": {
		"", " ", ".", "..", "a.", ".com", "a..com", "a.com..", "a.b", "null", "other", "https://", "/a/b.html", "about:blank",
		"two words.example", "a\x00.example", "a\u202e.example", "<b>.example", "=1+1.example", "-1-1.example", "%41.example",
		"ann@mail.example", "mailto:ann@mail.example", "javascript:a.b()", "file:///home/ann/a.html", "ftp://files.example",
		"forum.example:port", strings.Repeat("a.", 126) + "com", strings.Repeat("文", 5000) + ".com",
	},
}

func TestSpellingsOfOneSiteAreJoined(t *testing.T) {
	for want, addresses := range spellings {
		for _, address := range addresses {
			if got := referrer.Tidy(address, blog); got != want {
				t.Errorf("%.80q gives %q, want %q", address, got, want)
			}
		}
	}
}

func TestSitesThatOnlyLookAlikeStayApart(t *testing.T) {
	for _, host := range []string{
		"news.google.com", "docs.google.co.uk", "google.github.io", "google.org", "google.com.evil.example", "notgoogle.com",
		"news.yahoo.co.jp", "tieba.baidu.com", "ann.github.io", "m.me", "www.com", "163.com", "2026-01-02.example",
		"shop.my-blog.example", "not-my-blog.example",
	} {
		if got := referrer.Tidy("https://"+host+"/", blog); got != host {
			t.Errorf("%s gives %q", host, got)
		}
	}
}

func TestOwnHostsAddressesAndJunkAreLeftOut(t *testing.T) {
	for kind, addresses := range leftOut {
		for _, address := range addresses {
			if got := referrer.Tidy(address, blog); got != "" {
				t.Errorf("%.80q is %s, but gives %q", address, kind, got)
			}
		}
	}
}

func TestUsualReferrersAllocateNothing(t *testing.T) {
	for _, address := range []string{"", "www.google.co.uk", "https://news.example/item?id=1", "my-blog.example"} {
		if n := testing.AllocsPerRun(10, func() { referrer.Tidy(address, blog) }); n > 0 {
			t.Errorf("%q takes %v allocations", address, n)
		}
	}
}

func FuzzTidyGivesAHostOrNothing(f *testing.F) {
	for _, table := range []map[string][]string{spellings, leftOut} {
		for _, addresses := range table {
			for _, address := range addresses {
				f.Add(address)
			}
		}
	}
	name := regexp.MustCompile(`^[a-z0-9_][a-z0-9_-]*(\.[a-z0-9_-]+)*\.[a-z][a-z0-9_-]+$`)
	f.Fuzz(func(t *testing.T, address string) {
		host := referrer.Tidy(address, blog)
		if host != "" && (len(host) > 253 || !name.MatchString(host) || blog.Has(host)) {
			t.Errorf("%q gives %q", address, host)
		}
	})
}
