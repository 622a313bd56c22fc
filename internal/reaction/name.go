package reaction

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

const maxNameBytes = 32

// reserved are the other numbers that a page can show by name.
var reserved = []string{"views", "uniques", "site-views", "site-visitors", "today-views", "today-visitors", "online"}

// A keycap, or pictographs with their joiners and the tags of regional flags.
// The block is named because new emoji appear before Go's tables know them.
var emoji = regexp.MustCompile(`^(?:[0-9#]\x{20E3}|(?:[\p{So}\x{1F000}-\x{1FAFF}‼⁉↔⤴⤵◻-◾〰〽][\x{200D}\x{E0020}-\x{E007F}]*)+)$`)

func isWord(name string) bool {
	first, _ := utf8.DecodeRuneInString(name)
	return unicode.IsLetter(first) && !strings.ContainsFunc(name, func(r rune) bool {
		// Marks belong to the letters of scripts such as Hindi and Thai.
		return !unicode.In(r, unicode.L, unicode.M, unicode.Nd) && r != '_' && r != '-'
	})
}

func checkName(name string) error {
	switch {
	case !utf8.ValidString(name), !isWord(name) && !emoji.MatchString(withoutSelector(name)):
		return fmt.Errorf("%.40q is not a kind; use an emoji, or a word of letters, digits, - and _ that begins with a letter, with commas between kinds", name)
	case len(name) > maxNameBytes:
		return fmt.Errorf("%.40q is longer than %d bytes; choose a shorter name", name, maxNameBytes)
	case slices.Contains(reserved, name):
		return fmt.Errorf("%q is the name of another number; choose a different one", name)
	}
	return nil
}

// selector asks for a symbol to be drawn as an emoji. Some keyboards add it and others do not.
const selector = "\uFE0F"

func withoutSelector(name string) string {
	return strings.ReplaceAll(name, selector, "")
}

// OtherSpelling takes the selector from an emoji that has it, and gives it to a symbol from before
// emoji, such as ❤ or ⭐, that lacks it. Any other emoji comes back as it is.
func OtherSpelling(emoji string) string {
	if first, size := utf8.DecodeRuneInString(emoji); first <= 0xFFFF && !strings.Contains(emoji, selector) {
		return emoji[:size] + selector + emoji[size:]
	}
	return withoutSelector(emoji)
}
