package imports

import (
	"fmt"
	"path/filepath"
	"regexp"
	"strings"
)

// A name becomes part of a Redis key, and is typed after --replace.
const (
	nameCharacters = `\pL\pM\pN._-`
	maxNameLength  = 64
)

var (
	validName = regexp.MustCompile(fmt.Sprintf(`^[\pL\pN][%s]{0,%d}$`, nameCharacters, maxNameLength-1))
	unfitLead = regexp.MustCompile(`^[^\pL\pN]+`)
	unfitRun  = regexp.MustCompile(`[^` + nameCharacters + `]+`)
)

// CheckName reports whether an import may be recorded under name.
func CheckName(name string) error {
	if !validName.MatchString(name) {
		return fmt.Errorf("%q cannot name an import: use up to %d letters, digits, dots, dashes and underscores, beginning with a letter or digit",
			name, maxNameLength)
	}
	return nil
}

// DefaultName is the format, or for a plain table its file's name, made fit for CheckName.
func DefaultName(format, file string) string {
	name := unfitLead.ReplaceAllString(filepath.Base(file), "")
	if format != "table" || name == "" {
		return format
	}
	name = strings.TrimRight(unfitRun.ReplaceAllString(name, "-"), "-")
	return fmt.Sprintf("%.*s", maxNameLength, name)
}
