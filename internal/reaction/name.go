package reaction

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"
)

const maxNameBytes = 32

// reserved are the other numbers that a page can show by name.
var reserved = []string{"views", "uniques", "site-views", "site-visitors", "online"}

var (
	// Marks belong to the letters of scripts such as Hindi and Thai.
	word = regexp.MustCompile(`^\pL[\pL\pM\p{Nd}_-]*$`)
	// A keycap, or pictographs with their joiners and the tags of regional flags.
	// The block is named because new emoji appear before Go's tables know them.
	emoji = regexp.MustCompile(`^(?:[0-9#]\x{20E3}|(?:[\p{So}\x{1F000}-\x{1FAFF}‼⁉↔⤴⤵◻-◾〰〽][\x{200D}\x{E0020}-\x{E007F}]*)+)$`)
)

func checkName(name string) error {
	switch {
	case !utf8.ValidString(name), !word.MatchString(name) && !emoji.MatchString(withoutSelector(name)):
		return fmt.Errorf("%.40q is not a kind; use an emoji, or a word of letters, digits, - and _ that begins with a letter, with commas between kinds", name)
	case len(name) > maxNameBytes:
		return fmt.Errorf("%.40q is longer than %d bytes; choose a shorter name", name, maxNameBytes)
	case slices.Contains(reserved, name):
		return fmt.Errorf("%q is the name of another number; choose a different one", name)
	}
	return nil
}

func withoutSelector(name string) string {
	return strings.ReplaceAll(name, "\uFE0F", "")
}
