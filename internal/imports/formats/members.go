package formats

import (
	"fmt"
	"path"
	"regexp"
	"strings"

	"github.com/tally/tally/internal/refusal"
)

// wanted matches the files that hold counts in the archives of LeanCloud,
// GoatCounter, Plausible and Umami.
var wanted = regexp.MustCompile(`^(Counter(\.\d+)?\.jsonl?|paths\.jsonl|hit_stats\.jsonl|pages\.csv|website_event\.csv|imported_pages[\d_]*\.csv)$`)

// readArchive reads the files that are known to hold counts, or else the only file.
func (c *collector) readArchive(files bundle) error {
	known, others := map[string]bool{}, 0
	err := files(func(name string, _ opener) error {
		switch base := path.Base(name); {
		case base == "[Content_Types].xml", base == "mimetype":
			return refusal.Mistake("this is a spreadsheet or another office document; save it as CSV UTF-8")
		case known[base]:
			return refusal.Mistake("the archive holds %s twice; unpack it, and import one export at a time", base)
		case wanted.MatchString(base):
			known[base] = true
		case !isHidden(name):
			others++
		}
		return c.hold(len(known), 0)
	})
	if err != nil {
		return err
	}
	if len(known) == 0 && others != 1 {
		return refusal.Mistake("none of the archive's %d files is Counter.0.jsonl, hit_stats.jsonl, pages.csv or website_event.csv; unpack it, and import the file of counts", others)
	}
	return files(func(name string, open opener) error {
		if base := path.Base(name); known[base] || len(known) == 0 && !isHidden(name) {
			return c.readMember(base, open)
		}
		return nil
	})
}

// isHidden reports whether a file is one that macOS adds to an archive, such as ._pages.csv and .DS_Store.
func isHidden(name string) bool { return strings.HasPrefix(path.Base(name), ".") }

func (c *collector) readMember(name string, open opener) error {
	content, err := open()
	if err != nil {
		return err
	}
	defer content.Close()
	c.member = printable(name)
	text, head, err := openText(content)
	switch {
	case err != nil:
		return err
	case name == "paths.jsonl":
		return c.readGoatPaths(text)
	case name == "hit_stats.jsonl":
		return c.readGoatHits(text)
	case wanted.MatchString(name) && path.Ext(name) == ".jsonl":
		// A part may be empty, or hold only its # line.
		c.Format = formatLeanCloud
		return readLines(c, text, c.readCounter)
	}
	return c.readText(text, head)
}

// printable keeps a file's name from sending escape codes to a terminal.
func printable(name string) string { return strings.Trim(fmt.Sprintf("%.80q", name), `"`) }
