package titles

import (
	"cmp"
	"errors"
	"io"
	"strings"
	"unicode"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

const maxTitle = 200 // characters

// head is what a page says about itself.
type head struct {
	title, ogTitle, siteName string
	canonical, next          string // links, as written
	noindex                  bool
}

// readHead stops at the body, unless there was no title: Next.js may stream it in later.
func readHead(page io.Reader) (h head, _ error) {
	tokens := html.NewTokenizer(page)
	inSVG := 0
	for {
		kind := tokens.Next()
		if kind == html.ErrorToken {
			if errors.Is(tokens.Err(), io.EOF) {
				return h, nil
			}
			return h, tokens.Err()
		}
		token := tokens.Token()
		switch opens := kind == html.StartTagToken; {
		case token.DataAtom == atom.Svg && opens:
			inSVG++
		case token.DataAtom == atom.Svg && kind == html.EndTagToken:
			inSVG--
		case token.DataAtom == atom.Body && h.title != "":
			return h, nil
		case token.DataAtom == atom.Meta:
			h.readMeta(token)
		case token.DataAtom == atom.Link:
			h.readLink(token)
		case token.DataAtom == atom.Title && opens && inSVG == 0 && h.title == "":
			if tokens.Next() == html.TextToken {
				h.title = tidy(string(tokens.Text()))
			}
		}
	}
}

func (h *head) readMeta(meta html.Token) {
	content := attribute(meta, "content")
	switch strings.ToLower(cmp.Or(attribute(meta, "property"), attribute(meta, "name"))) {
	case "og:title":
		h.ogTitle = tidy(content)
	case "og:site_name":
		h.siteName = tidy(content)
	case "robots":
		h.noindex = h.noindex || saysNoindex(content)
	}
}

func (h *head) readLink(link html.Token) {
	switch strings.ToLower(attribute(link, "rel")) {
	case "canonical":
		h.canonical = attribute(link, "href")
	case "next":
		h.next = attribute(link, "href")
	}
}

func attribute(tag html.Token, key string) string {
	for _, attribute := range tag.Attr {
		if attribute.Key == key {
			return attribute.Val
		}
	}
	return ""
}

func saysNoindex(directives string) bool {
	for directive := range strings.SplitSeq(strings.ToLower(directives), ",") {
		if strings.Contains(directive, "noindex") || strings.TrimSpace(directive) == "none" {
			return true
		}
	}
	return false
}

func tidy(text string) string {
	gap := func(r rune) bool { return unicode.IsSpace(r) || unicode.IsControl(r) }
	runes := []rune(strings.Join(strings.FieldsFunc(text, gap), " "))
	if len(runes) > maxTitle {
		runes = append(runes[:maxTitle-1], '…')
	}
	return string(runes)
}
