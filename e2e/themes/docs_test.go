package themes

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// docsAddress stands for Tally in the docs.
const docsAddress = "https://YOUR-APP.fly.dev"

// namedSnippet is a code block whose first line is a comment that begins with a file's name.
var namedSnippet = regexp.MustCompile("(?s)```\\w+\n\\S+ ([\\w./\\[\\]-]+\\.\\w+)[^\n]*\n(.*?)\n```")

var placeholder = regexp.MustCompile(`(// )?SNIPPET`)

// section returns what a page of the docs has between a heading and the next.
func section(t *testing.T, page, heading string) string {
	t.Helper()
	text, err := os.ReadFile(filepath.Join("..", "..", "docs", page))
	must(t, err)
	_, rest, found := strings.Cut(string(text), "# "+heading+"\n")
	if !found {
		t.Fatalf("%s has no heading %q", page, heading)
	}
	body, _, _ := strings.Cut(rest, "\n##")
	return body
}

// paste follows sections of the docs in a site's folder. Each snippet becomes the file that it names,
// or replaces the word SNIPPET if that file exists.
func paste(t *testing.T, dir, api, page string, headings ...string) {
	t.Helper()
	for _, heading := range headings {
		for _, match := range namedSnippet.FindAllStringSubmatch(section(t, page, heading), -1) {
			file, text := filepath.Join(dir, match[1]), strings.ReplaceAll(match[2], docsAddress, api)
			if around, err := os.ReadFile(file); !errors.Is(err, fs.ErrNotExist) {
				text = placeholder.ReplaceAllLiteralString(string(around), text)
			}
			must(t, errors.Join(os.MkdirAll(filepath.Dir(file), 0o750), os.WriteFile(file, []byte(text), 0o600)))
		}
	}
}
