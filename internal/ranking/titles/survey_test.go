package titles

import (
	"net/http"
	"slices"
	"testing"
)

func TestASurveyMissesOnlyAPageThatHasNoSpelling(t *testing.T) {
	site := http.NewServeMux()
	for _, path := range []string{"/{$}", "/kettle.html", "/pot", "/node.js/{$}", "/page/2/{$}", "/oolong/amp/{$}"} {
		site.Handle(path, serves(`<title>Home</title><link rel=canonical href="/oolong/">`))
	}
	reader := readerOf(t, site)
	got, err := NewSurvey(reader.site, reader.namer).Ask(t.Context(), []string{"/kettle/", "/pot.html", "/node.js", "/page/2/", "/oolong/amp/", "/spam/"})
	if want := []Presence{Present, Present, Present, Present, Present, Missing}; err != nil || !slices.Equal(got, want) {
		t.Errorf("got %v, %v; want %v", got, err, want)
	}
}
