package formats

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/tally/tally/internal/page"
)

// place is where a row is. It becomes text only for the few rows that need it.
type place struct {
	file string // inside an archive
	unit string // "line" or "row"
	n    int
}

func (p place) String() string {
	return strings.TrimSpace(fmt.Sprintf("%s %s %d", p.file, p.unit, p.n))
}

// collector adds up the rows of a file, whatever its format.
type collector struct {
	Source
	opts     Options
	limits   limits
	member   string // the file being read, inside an archive
	unlisted int    // skipped rows beyond the limit
	repeated bool   // some page had visitors in several rows
	numbers  numberReader
	counters map[string]counter // the largest so far, by exact spelling
	goat     goatExport
}

func newCollector(opts Options, limits limits) *collector {
	if opts.Pages == nil {
		opts.Pages = new(page.Namer)
	}
	return &collector{
		Source:   Source{Pages: map[string]Totals{}},
		opts:     opts,
		limits:   limits,
		counters: map[string]counter{},
		goat:     goatExport{paths: map[scalar]goatPath{}, hits: map[scalar]goatHits{}},
	}
}

func (c *collector) line(n int) place { return place{c.member, "line", n} }

// add adds a row to the page at path, or lists it as skipped.
func (c *collector) add(at place, path string, row Totals) error {
	name, err := c.opts.Pages.FromPath(path)
	if err != nil {
		c.skip(at, "%.60q: %v", path, err)
		return nil
	}
	if row.Views == 0 && row.Visitors == 0 && len(row.Reactions) == 0 {
		return nil
	}
	sum := c.Pages[name]
	largest := max(sum.Views+row.Views, sum.Visitors+row.Visitors)
	for kind, n := range row.Reactions {
		largest = max(largest, sum.Reactions[kind]+n)
	}
	if largest > maxCount {
		c.skip(at, "it would take %.60q over 10^12", name)
		return nil
	}
	c.repeated = c.repeated || sum.Visitors > 0 && row.Visitors > 0
	c.Pages[strings.Clone(name)] = sum.Plus(row) // The name would keep its whole row in memory.
	return c.limits.checkPages(len(c.Pages))
}

func (c *Totals) react(kind string, n int64) {
	if n == 0 {
		return
	}
	if c.Reactions == nil {
		c.Reactions = map[string]int64{}
	}
	c.Reactions[kind] += n
}

func (c *collector) skip(at place, format string, args ...any) {
	if len(c.Skipped) == c.limits.listed {
		c.unlisted++
		return
	}
	c.Skipped = append(c.Skipped, Skipped{at.String(), fmt.Sprintf(format, args...)})
}

// note tells the owner something, once.
func (c *collector) note(format string, args ...any) {
	if note := fmt.Sprintf(format, args...); !slices.Contains(c.Notes, note) {
		c.Notes = append(c.Notes, note)
	}
}

// finish makes the checks that need the whole file.
func (c *collector) finish() (*Source, error) {
	if err := c.joinGoatExport(); err != nil {
		return nil, err
	}
	if err := c.numbers.settle(); err != nil {
		return nil, err
	}
	if len(c.Pages) == 0 && c.Site.Views == 0 && c.Site.Visitors == 0 {
		if len(c.Skipped) > 0 {
			return nil, fmt.Errorf("no row could be read, beginning with %s: %s", c.Skipped[0].Where, c.Skipped[0].Reason)
		}
		return nil, errors.New("the file holds no counts; check that it is the export of pages and their views")
	}
	if c.repeated {
		c.note("Some pages have several rows or spellings. Their visitors were added up, so a reader may count more than once.")
	}
	if c.unlisted > 0 {
		c.note("%d more rows were skipped than are listed.", c.unlisted)
	}
	source := c.Source // A pointer into c would keep its working maps alive.
	return &source, nil
}
