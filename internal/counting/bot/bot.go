// Package bot recognises user agents that say they are not a reader.
package bot

import "strings"

// tokens give a bot away wherever they stand in a user agent, in any letter case.
// A bare brand will not do: its in-app browser carries the same name.
var tokens = []string{
	// Crawlers. Most others link to a page about themselves, as "+https://...".
	"bot", "crawl", "spider", "slurp", "scrapy", "archiver", "+http",
	"googleother", "google-inspectiontool", "google-read-aloud", "mediapartners-google", "feedfetcher",
	"meta-external", "chatgpt-user", "claude-user", "perplexity-user",
	// Link previewers.
	"preview", "facebookexternalhit", "whatsapp/", "embedly", "iframely", "vkshare", "cardyb",
	// Headless browsers, and the monitors built on them.
	"headless", "phantomjs", "prerender", "lighthouse", "gtmetrix", "pingdom", "ptst/",
}

// phoneBrand is the one common device whose name ends in "bot".
const phoneBrand = "cubot"

// A trigram packs the last three bytes seen into five bits each, which also
// folds letter case. Collisions only cost a comparison.
type trigram uint16

const trigrams = 1 << 15

func (t trigram) next(c byte) trigram { return (t<<5 | trigram(c&0x1F)) % trigrams }

// endsToken lets Is pass over most bytes with one lookup.
var endsToken = func() (ends [trigrams]bool) {
	for _, token := range tokens {
		var t trigram
		for _, c := range []byte(token) {
			t = t.next(c)
		}
		ends[t] = true
	}
	return ends
}()

// Is reports whether the agent is a self-declared crawler, link previewer or
// headless browser. An empty agent, curl and HTTP libraries are not: they are
// how an owner's server counts.
func Is(userAgent string) bool {
	var t trigram
	for i := range len(userAgent) {
		if t = t.next(userAgent[i]); endsToken[t] && endsWithToken(userAgent[:i+1]) {
			return true
		}
	}
	return false
}

func endsWithToken(s string) bool {
	for _, token := range tokens {
		if hasSuffixFold(s, token) {
			return !hasSuffixFold(s, phoneBrand)
		}
	}
	return false
}

func hasSuffixFold(s, suffix string) bool {
	return len(s) >= len(suffix) && strings.EqualFold(s[len(s)-len(suffix):], suffix)
}
