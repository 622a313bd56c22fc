package static

import (
	"regexp"
	"strings"
	"testing"
)

func TestEveryLinkedSamplePostHasItsOwnTitle(t *testing.T) {
	home, _, _ := SamplePage("/", "http://localhost:8080")
	links := regexp.MustCompile(`<h2><a href="(.*?)">(.*?)</a>`).FindAllStringSubmatch(string(home), -1)
	if posts, err := samplePosts.ReadDir("dist/sample"); err != nil || len(posts) != len(links) {
		t.Errorf("the home page links to %d of %d posts (%v)", len(links), len(posts), err)
	}
	for _, link := range links {
		body, _, _ := SamplePage(link[1], "http://localhost:8080")
		if !strings.Contains(string(body), "<title>"+link[2]+"</title>") {
			t.Errorf("%s lacks its title", link[1])
		}
	}
}

func TestSampleHasNoOtherPages(t *testing.T) {
	for _, path := range []string{"/sample/", "/sample/invented/", "/sample/cards", "/sample/cards.html", "/sample/../dashboard/", "/dashboard/"} {
		if _, _, ok := SamplePage(path, ""); ok {
			t.Errorf("%s was found", path)
		}
	}
}

func TestSampleShowsTheOriginAsText(t *testing.T) {
	home, _, _ := SamplePage("/", "http://<b>")
	if !strings.Contains(string(home), "http://&lt;b&gt;/widget.js") {
		t.Errorf("the markup to copy lacks the escaped origin:\n%s", home)
	}
}
