package dropin

import (
	"io"
	"net"
	"net/url"
	"strings"
	"testing"

	"github.com/valyala/fasthttp"

	"github.com/tally/tally/internal/page"
)

// arriving is a connection on which each piece takes one read.
type arriving struct {
	net.Conn
	pieces io.Reader
}

func (a arriving) Read(p []byte) (int, error) { return a.pieces.Read(p) }

// received returns what the server reads of a request that is cut in two, after the connection's states.
func received(t *testing.T, request string, cut int, states ...fasthttp.ConnState) string {
	t.Helper()
	conn := &listConn{Conn: arriving{pieces: io.MultiReader(strings.NewReader(request[:cut]), strings.NewReader(request[cut:]))}}
	for _, state := range states {
		NoteState(conn, state)
	}
	text, err := io.ReadAll(conn)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func TestAShortenedListNamesTheSamePageWhereverItIsCut(t *testing.T) {
	const before, after = "GET /api/article?path=", " HTTP/1.1\r\nReferer: /%E8%8C%B6/\r\n\r\n"
	namer := new(page.Namer)
	for _, path := range []string{"/茶/", "/%E8%8C%b6%20a+b/", "/100%25E8/", "/50%/", "/%B2%E8/", "/%C3%A0", "/?p=1&q=%E8%8C%B6"} {
		want, _ := namer.FromPath(path)
		request := before + url.QueryEscape(path) + after
		for cut := range len(request) {
			query, intact := strings.CutSuffix(received(t, request, cut, fasthttp.StateNew), after)
			spelling, _ := url.QueryUnescape(strings.TrimPrefix(query, before))
			if got, err := namer.FromPath(spelling); got != want || !intact {
				t.Errorf("%s, cut at %d: read %q, which names %q (%v); want %q", path, cut, query, got, err, want)
			}
		}
	}
}

func TestOnlyTheFirstLineOfWalinesReadIsShortened(t *testing.T) {
	const read = "GET /article?path=%25E8%258C%25B6 HTTP/1.1\r\n\r\n"
	if got, want := received(t, read+read, 1, fasthttp.StateIdle), "GET /article?path=茶 HTTP/1.1\r\n\r\n"+read; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
	if got := received(t, read, 1, fasthttp.StateIdle, fasthttp.StateActive); got != read {
		t.Errorf("the body of a request that was read ahead became %q", got)
	}
	other := strings.Replace(read, "article", "views", 1)
	if got := received(t, other, 1, fasthttp.StateIdle); got != other {
		t.Errorf("another route's request became %q", got)
	}
}
