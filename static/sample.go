package static

import (
	"bytes"
	"embed"
	"html"
	"strings"
)

var (
	//go:embed dist/sample.html
	sampleHome []byte
	//go:embed dist/sample
	samplePosts embed.FS
	//go:embed dist/sample.css
	sampleStyle []byte
)

// SamplePage returns what the sample blog has at path. The markup that it offers for copying names origin.
func SamplePage(path, origin string) (body []byte, contentType string, ok bool) {
	switch path {
	case "/sample/style.css":
		return sampleStyle, "text/css; charset=utf-8", true
	case "/":
		body = sampleHome
	default:
		post, isFolder := strings.CutSuffix(path, "/")
		var err error
		if body, err = samplePosts.ReadFile("dist" + post + ".html"); err != nil || !isFolder {
			return nil, "", false
		}
	}
	return bytes.ReplaceAll(body, []byte("ORIGIN"), []byte(html.EscapeString(origin))), "text/html; charset=utf-8", true
}
