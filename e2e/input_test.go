package e2e

import (
	"bytes"
	"compress/gzip"
	"net/http"
	"strings"
	"testing"
)

func TestBadInputIsExplainedAndChangesNothing(t *testing.T) {
	t.Parallel()
	c, redis := serve(t, nil)
	c.view("/a/", "ann").counts()
	long := strings.Repeat("é", 64) + "x" // 129 bytes
	for name, test := range map[string]struct{ target, body, hint string }{
		"malformed JSON":      {"/view", `{"path":`, "JSON"},
		"a form":              {"/view", `path=/a/`, "JSON"},
		"text after the JSON": {"/view", `{"path":"/a/"} more`, "JSON"},
		"a list":              {"/view", `["/a/"]`, "JSON"},
		"no page":             {"/view", `{}`, "path"},
		"not a page":          {"/view", `{"path":"javascript:alert(1)"}`, "path"},
		"a number as path":    {"/view", `{"path":7}`, "path"},
		"an object as slug":   {"/view", `{"slug":{}}`, "slug"},
		"a fraction as slug":  {"/view", `{"slug":1.5}`, "slug"},
		"path and slug":       {"/view", `{"path":"/a/","slug":"a"}`, "slug"},
		"a number as visitor": {"/view", `{"path":"/a/","visitor":7}`, "visitor"},
		"a long visitor":      {"/view", `{"path":"/a/","visitor":"` + long + `"}`, "128"},
		"an unknown site":     {"/view", `{"path":"/a/","site":"nope"}`, "site"},
		"no kind":             {"/react", `{"path":"/a/"}`, "kind"},
		"an unknown kind":     {"/react", `{"path":"/a/","kind":"meh"}`, "like"},
		"a delta of 1000":     {"/react", `{"path":"/a/","kind":"like","delta":1000}`, "delta"},
		"a delta of 0":        {"/react", `{"path":"/a/","kind":"like","delta":0}`, "delta"},
		"a string as delta":   {"/react", `{"path":"/a/","kind":"like","delta":"1"}`, "delta"},
		"a long ticket":       {"/react", `{"path":"/a/","kind":"like","ticket":"` + long + `"}`, "128"},
		"a string as paths":   {"/views", `{"paths":"/a/"}`, "paths"},
		"an empty path":       {"/views", `{"paths":["/a/",""]}`, "path"},
		"101 paths":           {"/views", encode(object{"paths": numbered("/%d/", 101)}), "100"},
	} {
		t.Run(name, func(t *testing.T) {
			changesNothing(t, redis, func() {
				c.in(t).send(http.MethodPost, test.target, test.body).refuses(400, "bad_request", test.hint)
			})
		})
	}
	c.view("/a/", long[:128]).counts()
	c.react("/a/", "like", 1, long[:128]).counts()
}

func TestBadQueriesAreExplained(t *testing.T) {
	t.Parallel()
	c, _ := serve(t, nil)
	for target, hint := range map[string]string{
		"/views?include=everything":  "uniques",
		"/views?paths=/a%2500b":      "control character",
		"/views?site=nope":           "site",
		"/reactions":                 "path",
		"/reactions?path=/a/&slug=a": "slug",
		"/top?by=luck":               "reactions",
		"/top?period=year":           "week",
		"/top?limit=0":               "limit",
		"/top?limit=101":             "100",
		"/top?limit=ten":             "limit",
		"/top?offset=-1":             "offset",
		"/top?offset=10001":          "10000",
		"/top?site=nope":             "site",
	} {
		c.get(target).refuses(400, "bad_request", hint)
	}
}

func TestOversizedRequestsChangeNothing(t *testing.T) {
	t.Parallel()
	c, redis := serve(t, nil)
	padded := func(size int) string {
		const body = `{"path":"/a/","kind":"like"}`
		return body + strings.Repeat(" ", size-len(body))
	}
	c.send(http.MethodPost, "/view", padded(16<<10)).counts()
	c.send(http.MethodPost, "/views", padded(512<<10)).succeeds()
	changesNothing(t, redis, func() {
		c.send(http.MethodPost, "/view", padded(16<<10+1)).refuses(413, "too_large")
		c.send(http.MethodPost, "/react", padded(16<<10+1)).refuses(413, "too_large")
		c.announce("/views", 512<<10+1).refuses(413, "too_large")
		c.get("/views?paths=/"+strings.Repeat("a", 64<<10)).refuses(413, "too_large")
	})
}

func TestCompressedBodiesChangeNothing(t *testing.T) {
	t.Parallel()
	c, redis := serve(t, nil)
	c.view("/a/", "ann").counts()
	var body bytes.Buffer
	compressor := gzip.NewWriter(&body)
	_, _ = compressor.Write([]byte(`{"path":"/a/","kind":"like"}`)) // a buffer cannot fail
	_ = compressor.Close()
	changesNothing(t, redis, func() {
		for _, route := range []string{"/view", "/views", "/react"} {
			for _, encoding := range []string{"gzip", "br", "unheard-of"} {
				c.with("Content-Encoding", encoding).send(http.MethodPost, route, body.String()).refuses(400, "compressed")
			}
		}
	})
}
