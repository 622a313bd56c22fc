package cli

import (
	"errors"
	"net"
	"os"
	"strings"
	"testing"

	"github.com/tally/tally/internal/testenv/storetest"
	"github.com/tally/tally/store"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// printed runs a command line, and returns what it wrote to a stream such as os.Stdout.
func printed(t *testing.T, stream **os.File, line string) string {
	t.Helper()
	file, err := os.CreateTemp(t.TempDir(), "")
	check(t, err)
	defer func(original *os.File) { *stream = original }(*stream)
	*stream = file
	Main(strings.Fields(line))
	text, err := os.ReadFile(file.Name())
	check(t, errors.Join(err, file.Close()))
	return string(text)
}

func TestTopPrintsTitlesAndReasonsInColumns(t *testing.T) {
	t.Chdir(t.TempDir())
	w, err := siteFlags{Local: true}.open()
	check(t, err)
	check(t, storetest.Add(t.Context(), w.Numbers, []store.Addition{
		{Path: "/a/", Record: "views=120"},
		{Path: "/unread/", Record: "views=30"},
		{Path: "/spam/", Record: "views=2"},
		{Path: "/slug/", Record: "views=1 named:slug=1"},
	}))
	check(t, w.Numbers.PutTitles(t.Context(), map[string]store.Title{
		"/a/": {Text: "Hello"}, "/spam/": {Unlisted: "404"}, "/slug/": {Unlisted: "404"},
	}))
	check(t, w.Close())

	const want = `120  /a/       Hello
30   /unread/
2    /spam/    (not ranked: 404)
1    /slug/
`
	if got := printed(t, &os.Stdout, "top --local"); got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestCommandsSayHowToFixARedisThatDoesNotAnswer(t *testing.T) {
	t.Chdir(t.TempDir())
	check(t, os.WriteFile("views.csv", []byte("path,views\n/a/,1\n"), 0o600))
	hangsUp, err := net.Listen("tcp", "127.0.0.1:0")
	check(t, err)
	defer hangsUp.Close()
	go func() {
		for conn, err := hangsUp.Accept(); err == nil; conn, err = hangsUp.Accept() {
			conn.Close()
		}
	}()
	t.Setenv("REDIS_URL", "redis://"+hangsUp.Addr().String())
	for _, line := range []string{"top", "set /a/ 1", "export", "import views.csv"} {
		if got := printed(t, &os.Stderr, line); !strings.Contains(got, "\nfix: check that Redis runs") {
			t.Errorf("tally %s printed %q", line, got)
		}
	}
}

func TestHidesAndMergesAreCalledByTheirNames(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, step := range []struct{ line, want string }{
		{"set /old/a/ 1", "views went from 0 to 1"},
		{"hide /none/", "The hide is kept for later views."},
		{"merge /x/ /y/ --dry-run", "The merge would be kept for later views."},
		{"merge /x/ /y/", "The merge is kept for later views."},
		{"merge /old/* /new/*", "Pages moved: 1."},
		{"hide /old/*", "merged into /new/*, which this pattern does not hide."},
		{"hide /new/a/", "Pages matched: 1."},
		{"hide /n*", "Pages matched: 1."},
		{"hide --undo /n*", "The hide of /n* is undone. Pages matched: 1, of which other hides still cover 1."},
	} {
		if got := printed(t, &os.Stdout, step.line+" --local"); !strings.Contains(got, step.want) {
			t.Errorf("tally %s printed %q, want %q in it", step.line, got, step.want)
		}
	}
}
