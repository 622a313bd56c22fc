package status

import (
	"cmp"
	"crypto/sha256"
	"encoding/base64"
	"fmt"
	"html"
	"strings"
	"sync"

	"github.com/tally/tally/internal/phrase"
	"github.com/tally/tally/static"
)

const manual = "https://github.com/tally/tally#readme"

const head = `<!doctype html>
<html lang="%s">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="robots" content="noindex">
<link rel="icon" href="data:,">
<title>%s</title>
<style>%s</style>
`

const tag = `<script async src="%s/widget.js"></script>
<span data-tally="views" hidden></span>`

var (
	languageTags = map[phrase.Language]string{phrase.Chinese: "zh-CN"}
	marks        = map[level]string{fine: "✓", optional: "!", fault: "✕"}
)

// policy lets the page load nothing, and run nothing, beyond its own style sheet.
var policy = sync.OnceValue(func() string {
	sum := sha256.Sum256([]byte(static.StatusStyle()))
	return "default-src 'none'; img-src data:; frame-ancestors 'none'; style-src 'sha256-" + base64.StdEncoding.EncodeToString(sum[:]) + "'"
})

// document is what the page says. It is written out without html/template, which would keep
// the linker from dropping unused methods: see TestLinkerDropsUnusedMethods.
type document struct {
	language       phrase.Language
	title, summary phrase.Phrase
	checks         []check
	origin         string // "" leaves the tag out
	onVercel       bool
	hasDashboard   bool
}

func (d document) html() string {
	page := new(strings.Builder)
	fmt.Fprintf(page, head, cmp.Or(languageTags[d.language], "en"), d.say(d.title), static.StatusStyle())
	fmt.Fprintf(page, "<main>\n<h1>%s</h1>\n%s<ul>\n", d.say(d.title), d.paragraphs(d.summary))
	for _, c := range d.checks {
		fmt.Fprintf(page, "<li><span class=\"%s\" aria-hidden=\"true\">%s</span><div><h2>%s</h2>\n%s</div></li>\n",
			c.level, marks[c.level], d.say(c.finding), d.paragraphs(c.advice...))
	}
	page.WriteString("</ul>\n")
	if d.origin != "" {
		page.WriteString(d.tagSection())
	}
	page.WriteString("</main>\n<nav>")
	if d.hasDashboard {
		fmt.Fprintf(page, `<a href="/admin">%s</a> `, d.say(phrase.Fixed("Dashboard")))
	}
	fmt.Fprintf(page, `<a href="%s" rel="noreferrer">%s</a></nav>`, manual, d.say(phrase.Fixed("Manual")))
	return page.String()
}

func (d document) tagSection() string {
	notes := []phrase.Phrase{phrase.Fixed("Then publish your blog, and stay on a post for a few seconds. Previews on localhost do not count.")}
	if d.onVercel {
		notes = append(notes, phrase.Fixed(
			"Copy it at the address that Vercel lists under Domains. A single deployment's address may ask your readers to log in."))
	}
	// The origin is escaped twice: for the blog's page, where it is an attribute, and for this one, where the tag is text.
	text := html.EscapeString(fmt.Sprintf(tag, html.EscapeString(d.origin)))
	return fmt.Sprintf("<section>\n<h2>%s</h2>\n%s<pre><code>%s</code></pre>\n%s</section>\n",
		d.say(phrase.Fixed("The tag to paste")),
		d.paragraphs(phrase.Fixed("Put this in your theme's template for a post, where the number of views should appear.")),
		text, d.paragraphs(notes...))
}

func (d document) paragraphs(sentences ...phrase.Phrase) string {
	var text strings.Builder
	for _, sentence := range sentences {
		text.WriteString("<p>" + d.say(sentence) + "</p>\n")
	}
	return text.String()
}

// say translates a sentence, escapes it, and shows what is between backticks as code.
func (d document) say(sentence phrase.Phrase) string {
	parts := strings.Split(html.EscapeString(sentence.In(d.language)), "`")
	for i := 1; i < len(parts); i += 2 {
		parts[i] = "<code>" + parts[i] + "</code>"
	}
	return strings.Join(parts, "")
}
