package static

import (
	"strings"
	"testing"
)

func TestEverySamplePostIsLinkedAndHasItsOwnTitle(t *testing.T) {
	home, _, _ := SamplePage("/", "http://localhost:8080")
	for _, post := range samplePosts {
		body, _, _ := SamplePage(post.Path(), "http://localhost:8080")
		if !strings.Contains(string(body), "<title>"+post.Title+"</title>") {
			t.Errorf("%s lacks its title", post.Path())
		}
		if !strings.Contains(string(home), `href="`+post.Path()+`"`) {
			t.Errorf("the home page does not link to %s", post.Path())
		}
	}
	if _, _, ok := SamplePage("/sample/invented/", ""); ok {
		t.Error("an invented post was found")
	}
}

func TestSampleShowsTheOriginAsText(t *testing.T) {
	home, _, _ := SamplePage("/", "http://<b>")
	if !strings.Contains(string(home), "http://&lt;b&gt;/widget.js") {
		t.Errorf("the markup to copy lacks the escaped origin:\n%s", home)
	}
}
