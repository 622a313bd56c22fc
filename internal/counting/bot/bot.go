// Package bot recognises user agents that say they are not a reader.
package bot

import (
	"slices"
	"strings"
)

// Is reports whether the agent is a self-declared crawler, link previewer, monitor or
// headless browser. An empty agent, curl and HTTP libraries are not: they are
// how an owner's server counts.
func Is(userAgent string) bool {
	if isOrdinary(userAgent) {
		return false
	}
	agent := withoutPhone(strings.ToLower(userAgent))
	for _, word := range lookalikes {
		agent = strings.ReplaceAll(agent, word, " ")
	}
	has := func(signs []string) bool {
		return slices.ContainsFunc(signs, func(sign string) bool { return strings.Contains(agent, sign) })
	}
	return saysBot(agent) || has(crawlerSigns) || (has(browserSigns) && !has(appSigns) && has(disguiseSigns))
}

// isOrdinary reports whether an agent has no word beyond those of the common browsers. It spares most views the search for signs.
func isOrdinary(agent string) bool {
	for word := range strings.FieldsFuncSeq(agent, isNotLetter) {
		switch word {
		case "Mozilla", "AppleWebKit", "KHTML", "like", "Gecko", "Version", "Mobile",
			"Chrome", "CriOS", "Safari", "Firefox", "FxiOS", "Edg", "EdgA", "OPR", "SamsungBrowser",
			"Windows", "Win", "Macintosh", "Intel", "Mac", "iPhone", "iPad", "CPU", "Linux", "Ubuntu", "Android", "CrOS":
		default:
			if len(word) > 2 { // such as NT, OS and rv
				return false
			}
		}
	}
	return true
}

// withoutPhone drops the model from "(Linux; Android 14; MODEL Build/1; wv)", since a maker may call it anything.
func withoutPhone(agent string) string {
	system, rest, _ := strings.Cut(agent, "; android")
	if end := strings.IndexAny(rest, "/)"); end >= 0 {
		return system + " " + rest[end:]
	}
	return agent
}

// saysBot looks for a word that ends in "bot" or "bots", unlike "Caboto".
func saysBot(agent string) bool {
	for word := range strings.FieldsFuncSeq(agent, isNotLetter) {
		if strings.HasSuffix(strings.TrimSuffix(word, "s"), "bot") {
			return true
		}
	}
	return false
}

func isNotLetter(r rune) bool { return (r < 'a' || r > 'z') && (r < 'A' || r > 'Z') }
