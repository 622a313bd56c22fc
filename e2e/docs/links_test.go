// Package docs checks the manual itself.
package docs

import (
	"io/fs"
	"net/url"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"
)

var (
	project = os.DirFS("../..")

	codeBlock   = regexp.MustCompile("(?ms)^ *```.*?^ *```")
	codeSpan    = regexp.MustCompile("`[^`\n]*`")
	link        = regexp.MustCompile(`(?:\]\(|(?:src|href)=")([^)"\s]+)`)
	heading     = regexp.MustCompile(`(?m)^#+ (.*)`)
	notInAnchor = regexp.MustCompile(`[^\pL\pN _-]`)
)

func TestRelativeLinksLeadSomewhere(t *testing.T) {
	atRoot, _ := fs.Glob(project, "*.md")
	inDocs, _ := fs.Glob(project, "docs/*.md")
	if len(atRoot) == 0 || len(inDocs) == 0 {
		t.Fatal("the manual is missing")
	}
	for _, page := range slices.Concat(atRoot, inDocs) {
		for _, match := range link.FindAllStringSubmatch(codeSpan.ReplaceAllString(prose(t, page), ""), -1) {
			checkLink(t, page, match[1])
		}
	}
}

func checkLink(t *testing.T, page, address string) {
	t.Helper()
	target, err := url.Parse(address)
	if err != nil {
		t.Errorf("%s: %v", page, err)
		return
	}
	if target.IsAbs() {
		return
	}
	file := page
	if target.Path != "" {
		file = path.Join(path.Dir(page), target.Path)
	}
	if _, err := fs.Stat(project, file); err != nil {
		t.Errorf("%s links to %s: %v", page, address, err)
	} else if target.Fragment != "" && !slices.Contains(anchors(t, file), target.Fragment) {
		t.Errorf("%s links to %s, but %s has no such heading", page, address, file)
	}
}

// anchors names a page's headings as GitHub does.
func anchors(t *testing.T, page string) []string {
	t.Helper()
	var names []string
	for _, match := range heading.FindAllStringSubmatch(prose(t, page), -1) {
		name := notInAnchor.ReplaceAllString(strings.ToLower(match[1]), "")
		names = append(names, strings.ReplaceAll(name, " ", "-"))
	}
	return names
}

// prose returns a page without its code blocks, in which # begins a comment and links are examples.
func prose(t *testing.T, page string) string {
	t.Helper()
	text, err := fs.ReadFile(project, page)
	if err != nil {
		t.Fatal(err)
	}
	return codeBlock.ReplaceAllString(string(text), "")
}
