package formats

import (
	"errors"
	"strings"

	"github.com/tally/tally/internal/page"
	"github.com/tally/tally/internal/phrase"
	"github.com/tally/tally/internal/refusal"
)

// place is where a row is. It becomes text only for the few rows that need it.
type place struct {
	file string // inside an archive
	unit string // "line" or "row"
	n    int
}

func (p place) String() string { return p.phrase().String() }

func (p place) phrase() phrase.Phrase {
	where := phrase.New("line %d", p.n)
	if p.unit == "row" {
		where = phrase.New("row %d", p.n)
	}
	if p.file != "" {
		return phrase.New("%s %s", p.file, where)
	}
	return where
}

// locate says where a refusal applies. It leaves any other error as it is.
func (p place) locate(err error) error {
	switch {
	case !errors.As(err, new(*refusal.Refusal)):
		return err
	case p.unit == "row":
		err = refusal.Mistake("row %d: %v", p.n, err)
	default:
		err = refusal.Mistake("line %d: %v", p.n, err)
	}
	if p.file != "" {
		return refusal.Mistake("in %s, %v", p.file, err)
	}
	return err
}

// mistake refuses the file for what is at this place.
func (p place) mistake(format string, args ...any) error {
	return p.locate(refusal.Mistake(format, args...))
}

// address is a page as a row gives it.
type address struct {
	host   string // from a column of its own, if there is one
	text   string // a path, a whole address or a slug
	isSlug bool
}

// collector adds up the rows of a file, whatever its format.
type collector struct {
	Source
	opts          Options
	limits        limits
	held          int    // about how many bytes the pages take
	member        string // the file being read, inside an archive
	lastSkipped   place
	errAllSkipped error // quotes the first reason to skip, in case no row can be read
	repeated      bool  // some page had visitors in several rows
	numbers       numberReader
	hosts         hostFilter
	counters      map[string]counter // the largest so far, by exact spelling
	hasCounters   bool               // some row of JSON has a url and a count
	goat          goatExport
}

func newCollector(opts Options, limits limits) *collector {
	if opts.Pages == nil {
		opts.Pages = new(page.Namer)
	}
	return &collector{
		Source:   Source{Pages: map[string]Totals{}},
		opts:     opts,
		limits:   limits,
		hosts:    newHostFilter(opts),
		counters: map[string]counter{},
		goat:     goatExport{paths: map[scalar]goatPath{}, hits: map[scalar]goatHits{}},
	}
}

func (c *collector) line(n int) place { return place{c.member, "line", n} }

// count reads a cell. One that holds no count is listed as skipped, and reads as 0.
func (c *collector) count(at place, column, text string) (n int64, ok bool) {
	n, fault := c.numbers.count(at, text)
	if fault != nil {
		c.skipCell(at, column, fault.about(text))
	}
	return n, fault == nil
}

// add adds a row to its page, or lists it as skipped.
func (c *collector) add(at place, to address, row Totals) error {
	if row.isEmpty() {
		return nil
	}
	name, err := c.nameOf(to)
	if err != nil {
		c.skip(at, skipNotAPage.about(to.text))
		return nil
	}
	if admitted, err := c.admits(to.hostOf(), row.Views); !admitted {
		return err
	}
	sum, known := c.Pages[name]
	largest := max(sum.Views+row.Views, sum.Visitors+row.Visitors)
	for kind, n := range row.Reactions {
		largest = max(largest, sum.Reactions[kind]+n)
	}
	if largest > maxCount {
		c.skip(at, skipSumTooLarge.about(name))
		return nil
	}
	c.repeated = c.repeated || sum.Visitors > 0 && row.Visitors > 0
	if known {
		c.held -= pageBytes(name, sum)
	}
	sum = sum.Plus(row)
	c.Pages[strings.Clone(name)] = sum // The name would keep its whole row in memory.
	return c.hold(len(c.Pages), pageBytes(name, sum))
}

func (c *collector) nameOf(a address) (string, error) {
	if a.isSlug {
		return c.opts.Pages.FromSlug(a.text)
	}
	return c.opts.Pages.FromPath(a.text)
}

// hostOf is the host as the row spells it, or "" if it gives none.
func (a address) hostOf() string {
	scheme, rest, isWhole := strings.Cut(a.text, "://")
	if !isWhole || !isWebScheme(scheme) {
		return a.host
	}
	if end := strings.IndexAny(rest, "/?#"); end >= 0 {
		rest = rest[:end]
	}
	return rest[strings.LastIndexByte(rest, '@')+1:]
}

// finish makes the checks that need the whole file.
func (c *collector) finish() (*Source, error) {
	if err := c.joinGoatExport(); err != nil {
		return nil, err
	}
	if err := c.numbers.settle(); err != nil {
		return nil, err
	}
	c.listHosts()
	if len(c.Pages) == 0 && c.Site.isEmpty() && !c.HostsUndecided {
		return nil, c.errNoCounts()
	}
	if c.repeated {
		c.note(noteVisitorsAddedUp)
	}
	source := c.Source // A pointer into c would keep its working maps alive.
	return &source, nil
}

func (c *collector) errNoCounts() error {
	switch {
	case c.OtherHosts != nil:
		return refusal.Mistake("all of the file's counts belong to hosts that were left out, such as %s", c.OtherHosts[0].Name)
	case c.Skipped != nil:
		return c.errAllSkipped
	}
	return refusal.Mistake("the file holds no counts; check that it is the export of pages and their views")
}
