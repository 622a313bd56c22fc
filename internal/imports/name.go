package imports

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"github.com/tally/tally/internal/refusal"
)

// A name becomes part of a Redis key, and is typed after --replace.
const maxNameLength = 64

// unfitLead and unfit tell the characters that a name cannot begin with, and cannot hold.
func unfitLead(r rune) bool { return !unicode.In(r, unicode.L, unicode.N) }
func unfit(r rune) bool     { return unfitLead(r) && !unicode.IsMark(r) && !strings.ContainsRune("._-", r) }

// CheckName reports whether an import may be recorded under name.
func CheckName(name string) error {
	if runes := []rune(name); len(runes) == 0 || len(runes) > maxNameLength || unfitLead(runes[0]) || slices.ContainsFunc(runes, unfit) {
		return refusal.Mistake("%q cannot name an import: use up to %d letters, digits, dots, dashes and underscores, beginning with a letter or digit",
			name, maxNameLength)
	}
	return nil
}

// DefaultName is the format, or for a plain table its file's name, made fit for CheckName.
func DefaultName(format, file string) string {
	name := strings.TrimLeftFunc(filepath.Base(file), unfitLead)
	if format != "table" || name == "" {
		return format
	}
	name = strings.TrimRight(strings.Join(strings.FieldsFunc(name, unfit), "-"), "-")
	return fmt.Sprintf("%.*s", maxNameLength, name)
}
