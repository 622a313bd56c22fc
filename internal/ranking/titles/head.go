package titles

import (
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
	title   string
	ogTitle string
	noindex bool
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
			h.readMeta(token.Attr)
		case token.DataAtom == atom.Title && opens && inSVG == 0 && h.title == "":
			if tokens.Next() == html.TextToken {
				h.title = tidy(string(tokens.Text()))
			}
		}
	}
}

func (h *head) readMeta(attributes []html.Attribute) {
	var name, content string
	for _, attribute := range attributes {
		switch attribute.Key {
		case "name", "property":
			name = strings.ToLower(attribute.Val)
		case "content":
			content = attribute.Val
		}
	}
	switch name {
	case "og:title":
		h.ogTitle = tidy(content)
	case "robots":
		h.noindex = h.noindex || saysNoindex(content)
	}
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

// ownTitle is the page's title without the site's name, which a list would only repeat.
func (h head) ownTitle(home head) string {
	// Some themes give every page the home page's og:title.
	if h.ogTitle != "" && h.ogTitle != h.title && h.ogTitle != home.ogTitle && h.ogTitle != home.title {
		return h.ogTitle
	}
	for _, separator := range []string{" | ", " - ", " – ", " — ", " · ", " :: "} {
		name, _, _ := strings.Cut(home.title, separator)
		if own, found := strings.CutSuffix(h.title, separator+name); found {
			return own
		}
	}
	return h.title
}
