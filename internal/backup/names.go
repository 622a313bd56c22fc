package backup

import (
	"cmp"
	"errors"
	"regexp"
	"strings"
	"unicode"

	"github.com/tally/tally/internal/page"
	"github.com/tally/tally/internal/phrase"
	"github.com/tally/tally/internal/reaction"
	"github.com/tally/tally/store/record"
)

const (
	maxNameBytes = 8 << 10
	maxFigures   = 256 // in one line
)

var (
	secretText = regexp.MustCompile(`^[!-~]{16,128}$`)
	originText = regexp.MustCompile(`^\w{1,64}$`)
	ticketHash = regexp.MustCompile(`^[\w-]{16}$`)
)

// checkPath accepts the names that Tally gives to pages. Any query passes:
// which parameters are kept is a setting, and may have been different.
func checkPath(path string) error {
	valid := isPlain(path)
	for _, part := range strings.SplitN(path, "#", 2) {
		part, _, _ = strings.Cut(part, "?")
		if strings.HasSuffix(part, "/") {
			part += "a/" // a merge may name a folder such as /index.php/, which alone would be read as a file
		}
		name, err := new(page.Namer).FromPath(part)
		lengthened := errors.Is(err, page.ErrTooLong) && strings.HasPrefix(part, "/") // by a merge into a long folder
		valid = valid && (lengthened || (err == nil && name == part))
	}
	if !valid {
		return phrase.Errorf("%.80q is not a page's name as Tally spells it, such as /posts/hello/", path)
	}
	return nil
}

func checkOverrides(o *page.Overrides) error {
	for from, to := range o.Moved {
		_, err := new(page.Overrides).WithMove(from, to)
		if err := cmp.Or(checkPath(exampleOf(from)), checkPath(exampleOf(to)), err); err != nil {
			return phrase.Errorf("a merge: %w", err)
		}
	}
	for _, pattern := range o.Hidden {
		if pattern == "" || !isPlain(pattern) {
			return phrase.Errorf("%.80q is not a pattern that hides pages", pattern)
		}
	}
	return nil
}

// exampleOf returns a name that fits a merge's pattern.
func exampleOf(pattern string) string {
	return strings.ReplaceAll(strings.TrimSuffix(pattern, "*"), "*", "0")
}

func isPlain(name string) bool {
	return len(name) <= maxNameBytes && !strings.ContainsFunc(name, unicode.IsControl)
}

func isHost(name string) bool { return isPlain(name) && !strings.ContainsAny(name, " /") }

func anyFigure(string) bool { return true }

func checkFigures(figures record.Figures, belongs func(name string) bool) error {
	if len(figures) > maxFigures {
		return phrase.Errorf("a line may have %d figures, and this has %d", maxFigures, len(figures))
	}
	for name, figure := range figures {
		least, most, kind := record.Range(name)
		if name == "" || (kind != "" && !isKind(kind)) || !belongs(name) {
			return phrase.Errorf("%.40q is not a figure that this line can have", name)
		}
		if figure < least || figure > most {
			return phrase.Errorf("%s is %d, and must be from %d to %d", name, figure, least, most)
		}
	}
	return nil
}

// isKind tells whether TALLY_REACTIONS could name such a kind.
func isKind(name string) bool {
	var kinds reaction.Kinds
	return kinds.UnmarshalText([]byte(name)) == nil && kinds[0].Name == name
}
