package e2e

import (
	"encoding/xml"
	"net/http"
	"net/url"
	"slices"
	"testing"
)

func TestBadgeShowsANumberAndKeepsItsLabelAsText(t *testing.T) {
	t.Parallel()
	c, _ := serve(t, nil)
	c.view("/a/", "ann").counts()
	c.view("/a/", "").counts()
	c.view("/b/", "ann").counts()
	const label = `</text><script>alert("读")</script>&`
	for query, want := range map[string][]string{
		"":                                   {"views", "3"},
		"path=/a&color=teal":                 {"views", "2"},
		"slug=a&metric=uniques&color=%23fc0": {"uniques", "1"},
		"metric=like&label=" + url.QueryEscape(label): {label, "0"},
	} {
		a := c.get("/badge.svg?" + query)
		var svg struct {
			Texts []string `xml:"g>text"`
		}
		if err := xml.Unmarshal(a.body, &svg); err != nil || !slices.Equal(svg.Texts, want) {
			a.fail(want)
		}
		mentions(t, a.header.Get("Content-Security-Policy"), "default-src 'none'", "sandbox")
	}
	for query, word := range map[string]string{"color=red%22+onload=%22x": "color", "label=a%00": "label", "metric=named:slug": "metric"} {
		c.get("/badge.svg?"+query).refuses(400, "bad_request", word)
	}
	c.get("/views").shows(object{"sitePv": 3})
}

func TestHeartbeatsCountTabsAndLeaveTheCountsAlone(t *testing.T) {
	t.Parallel()
	c, redis := serve(t, settings{"TALLY_READ_LIMIT": "3/1h"})
	beat := func(c client, tab string) answer { return c.post("/heartbeat", object{"tab": tab}) }
	beat(c, "first-tab").shows(object{"online": 1})
	beat(c, "second-tab").shows(object{"online": 2})
	beat(c.with("User-Agent", "Googlebot/2.1"), "bot").shows(object{"online": 2})
	beat(c.onPage("http://localhost:4000"), "preview").shows(object{"online": 2})
	beat(c.onPage("https://fork.test"), "fork").refuses(403, "foreign_origin")
	beat(c, "").refuses(400, "bad_request", "tab")
	c.get("/views").shows(object{"sitePv": 0, "siteUv": 0})
	beat(c, "third-tab").refuses(429, "rate_limited")
	beat(c, "first-tab").shows(object{"online": 2})

	keys := redis.Client.Keys(t.Context(), "tally:{default}:online:*").Val()
	if len(keys) != 2 {
		t.Fatalf("want the open tabs and the note that tabs beat, got %v", keys)
	}
	for _, key := range keys {
		if redis.Client.TTL(t.Context(), key).Val() <= 0 {
			t.Errorf("%s never expires", key)
		}
		omits(t, redis.Client.Get(t.Context(), key).Val(), "first-tab")
	}
}

func TestWidgetIsServedCompressedWithAnETag(t *testing.T) {
	t.Parallel()
	c, _ := serve(t, nil)
	a := c.with("Accept-Encoding", "gzip, br").get("/widget.js")
	if a.header.Get("Content-Encoding") != "gzip" || len(a.body) > 5120 {
		a.fail("want at most 5,120 bytes of gzip")
	}
	if again := c.with("If-None-Match", a.header.Get("ETag")).get("/widget.js"); again.status != http.StatusNotModified {
		again.fail("want 304")
	}
}

func TestAReadCanDescribeTheKinds(t *testing.T) {
	t.Parallel()
	c, _ := serve(t, settings{"TALLY_REACTIONS": "up|down,clap*10"})
	c.get("/views?include=kinds").shows(object{"kinds": []object{
		{"name": "up", "max": 1, "excludes": []string{"down"}},
		{"name": "down", "max": 1, "excludes": []string{"up"}},
		{"name": "clap", "max": 10, "excludes": []string{}},
	}})
}

func TestAReadCanNamePagesAndLabelTheKinds(t *testing.T) {
	t.Parallel()
	c, _ := serve(t, settings{"TALLY_REACTIONS": "like,wow"})
	c.post("/views", object{"paths": []string{"/a?m=1"}, "slugs": []int{7}, "include": []string{"paths"}}).
		shows(object{"paths": object{"/a?m=1": "/a/", "7": "/7/"}, "labels": nil})
	c.get("/views?include=labels&lang=sv-SE").shows(object{"labels": object{"like": "Gilla", "wow": "Wow"}})
	c.get("/views?include=labels").shows(object{"labels": object{"like": "Like", "wow": "Wow"}})
}
