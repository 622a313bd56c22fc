// Package formats reads the counts in other tools' export files. It tells a
// file's format by its content, streams it, and knows no store.
package formats

import (
	"bytes"
	"errors"
	"fmt"
	"io"

	"github.com/tally/tally/internal/page"
	"github.com/tally/tally/internal/reaction"
	"github.com/tally/tally/internal/refusal"
)

// The values of Source.Format.
const (
	formatLeanCloud   = "leancloud"
	formatWaline      = "waline"
	formatTwikoo      = "twikoo"
	formatGoatCounter = "goatcounter"
	formatGA4         = "ga4"
	formatPlausible   = "plausible"
	formatUmami       = "umami"
	formatTable       = "table"
)

// Options say how to read a file.
type Options struct {
	// Pages names the pages; nil follows the default rules.
	Pages *page.Namer
	// Reactions are the kinds that a file's reactions may become.
	Reactions reaction.Kinds
	// A table's columns, each by its header or its number from 1. Those left
	// empty are told from the table.
	PathColumn, ViewsColumn, VisitorsColumn string
}

// Totals are the numbers of a page or a site.
type Totals struct {
	Views, Visitors int64
	Reactions       map[string]int64 // by kind; nil if there are none
}

// Plus returns the sum of both. It may change the reactions of t.
func (t Totals) Plus(other Totals) Totals {
	t.Views, t.Visitors = t.Views+other.Views, t.Visitors+other.Visitors
	for kind, n := range other.Reactions {
		t.react(kind, n)
	}
	return t
}

// Skipped is a row, or a part of one, that was left out.
type Skipped struct {
	Where  string // "line 12", "Counter.0.jsonl line 3" or "row 7"
	Reason string
}

// Source is what a file holds.
type Source struct {
	// Format is leancloud, waline, twikoo, goatcounter, ga4, plausible, umami or table;
	// or busuanzi, from the package of that name.
	Format string
	// Pages are by name. A page whose numbers are all 0 is left out.
	Pages map[string]Totals
	// Site holds the source's own totals, 0 if it has none.
	Site Totals
	// Rows counts the rows of data, skipped ones included.
	Rows int
	// Skipped lists the first 10,000 skipped rows; a note counts the rest.
	Skipped []Skipped
	// Notes tell the owner what was decided in reading the file.
	Notes []string
}

// Read reads a whole file. One that is cut short, ambiguous, too large or
// without counts gives a *refusal.Refusal and no Source.
func Read(r io.ReaderAt, size int64, opts Options) (*Source, error) {
	source, err := read(io.NewSectionReader(r, 0, size), opts, defaultLimits)
	if err != nil {
		return nil, refusal.Mistake("%v", err)
	}
	return source, nil
}

func read(file *io.SectionReader, opts Options, limits limits) (*Source, error) {
	if file.Size() > limits.fileBytes {
		return nil, fmt.Errorf("the file is larger than %s; split it, and import each part under its own --name", byteSize(limits.fileBytes))
	}
	c := newCollector(opts, limits)
	err := c.readFile(file)
	if isDamage(err) {
		return nil, fmt.Errorf("the file is cut short or damaged (%w); download or export it again", err)
	}
	if err != nil {
		return nil, err
	}
	return c.finish()
}

// readText reads a file that is not an archive.
func (c *collector) readText(text io.Reader, head []byte) error {
	start := bytes.TrimSpace(head)
	switch {
	case len(start) == 0:
		return errors.New("the file is empty; export it again")
	case bytes.IndexByte(head, 0) >= 0:
		return errors.New("the file has NUL bytes, so it is not UTF-8 text; unpack it if it is an archive, or save a spreadsheet as CSV UTF-8")
	case start[0] == '<':
		return errors.New("the file is HTML or XML, not an export; export as CSV, or for a sitemap use --busuanzi")
	case jsonStart.Match(start):
		return c.readJSON(text, start)
	}
	return c.readTable(text, head)
}
