// Package labels has the words of the reaction bar in each language, so that the widget need not carry them.
package labels

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Language is the bar's words in one language.
type Language struct {
	Like, Dislike, Love, Clap string

	// Why a click was undone.
	Preview, Allowance, Refused string
	// Why a click is yet to be sent.
	RateLimited, Unavailable string
}

// In returns the language of a tag such as sv, pt-BR or zh_TW, or else English.
func In(tag string) *Language {
	subtags := strings.Split(strings.ReplaceAll(strings.ToLower(strings.TrimSpace(tag)), "_", "-"), "-")
	if subtags[0] == "zh" && isTraditional(subtags) {
		return languages["zh-hant"]
	}
	return cmp.Or(languages[subtags[0]], languages["en"])
}

// isTraditional goes by the script of a Chinese tag, or without one by its region.
func isTraditional(subtags []string) bool {
	has := func(subtag string) bool { return slices.Contains(subtags, subtag) }
	return !has("hans") && (has("hant") || has("tw") || has("hk") || has("mo"))
}

// Label returns the text of a kind's button. A kind that the owner has named keeps that name, with a capital.
func (l *Language) Label(kind string) string {
	switch kind {
	case "like":
		return l.Like
	case "dislike":
		return l.Dislike
	case "love":
		return l.Love
	case "clap":
		return l.Clap
	}
	first, size := utf8.DecodeRuneInString(kind)
	return string(unicode.ToTitle(first)) + kind[size:]
}
