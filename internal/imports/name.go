package imports

import (
	"context"
	"crypto/sha256"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"github.com/tally/tally/internal/imports/formats"
	"github.com/tally/tally/internal/refusal"
	"github.com/tally/tally/store"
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

// defaultName is a counter's format, or else the file's name, made fit for CheckName.
func defaultName(source *formats.Source, file string) string {
	name := strings.TrimLeftFunc(filepath.Base(file), unfitLead)
	if source.IsCounter() || name == "" {
		return source.Format
	}
	name = strings.TrimRight(strings.Join(strings.FieldsFunc(name, unfit), "-"), "-")
	return fmt.Sprintf("%.*s", maxNameLength, name)
}

// settleName names an import that the owner has not, and returns the shares that are recorded under its name.
//
// A tool gives the reports of all periods one file name, such as pages.csv. So a report with other numbers
// than the last of its name counts as another source, unless the owner has said that it replaces that one.
func (r *Request) settleName(ctx context.Context, numbers *store.Numbers, source *formats.Source, shares []store.Entry) ([]store.Entry, error) {
	if r.Name != "" {
		return numbers.Shares(ctx, r.Name)
	}
	r.Name = defaultName(source, r.File)
	previous, err := numbers.Shares(ctx, r.Name)
	if err != nil || !source.IsReport() {
		return previous, err
	}
	if slices.Contains(r.Replace, r.Name) {
		r.Replace, r.Lower = slices.DeleteFunc(slices.Clone(r.Replace), func(name string) bool { return name == r.Name }), true
	}
	if r.Lower || isPartOf(previous, shares) { // a run that was cut short has left a part
		return previous, nil
	}
	digest := sha256.New()
	for _, share := range shares {
		fmt.Fprintln(digest, share.Path, share.Record)
	}
	suffix := fmt.Sprintf("-%.3x", digest.Sum(nil))
	r.Name = fmt.Sprintf("%.*s%s", maxNameLength-len(suffix), r.Name, suffix)
	return numbers.Shares(ctx, r.Name)
}
