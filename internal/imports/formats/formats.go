// Package formats reads the counts in other tools' export files. It tells a
// file's format by its content, streams it, and knows no store.
package formats

import (
	"bytes"
	"errors"
	"io"
	"slices"

	"github.com/tally/tally/internal/page"
	"github.com/tally/tally/internal/reaction"
	"github.com/tally/tally/internal/refusal"
	"github.com/tally/tally/internal/site"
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
	formatMatomo      = "matomo"
	formatVercel      = "vercel"
	formatTally       = "tally"
	formatTable       = "table"
)

// FormatBusuanzi is the format of what the package busuanzi reads.
const FormatBusuanzi = "busuanzi"

// Options say how to read a file.
type Options struct {
	// Pages names the pages; nil follows the default rules.
	Pages *page.Namer
	// Reactions are the kinds that a file's reactions may become.
	Reactions reaction.Kinds
	// Site has the hosts whose rows are taken without asking; nil has none.
	Site *site.Site
	// Hosts is the owner's word on any others: "none", "all", or a list with commas.
	Hosts string
	// A table's columns, each by its header or its number from 1. Those left
	// empty are told from the table.
	PathColumn, SlugColumn, ViewsColumn, VisitorsColumn string
	// Memory is about how many bytes the file's pages may take while they are imported; 0 sets no limit.
	Memory int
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

func (t *Totals) react(kind string, n int64) {
	if n == 0 {
		return
	}
	if t.Reactions == nil {
		t.Reactions = map[string]int64{}
	}
	t.Reactions[kind] += n
}

func (t Totals) isEmpty() bool { return t.Views == 0 && t.Visitors == 0 && len(t.Reactions) == 0 }

// Source is what a file holds.
type Source struct {
	// Format names the tool that wrote it, or is "table".
	Format string
	// Pages are by name. A page whose numbers are all 0 is left out.
	Pages map[string]Totals
	// BySlug is set if the pages were named by slugs that no template turned into addresses.
	BySlug bool
	// Site holds the source's own totals, 0 if it has none.
	Site Totals
	// Rows counts the rows of data, and SkippedRows those that were left out in whole or in part.
	Rows, SkippedRows int
	// Skipped lists the first 10,000 things that were left out.
	Skipped []Skipped
	// Notes tell the owner what was decided in reading the file.
	Notes []Remark
	// OtherHosts has those with the most views first.
	OtherHosts []Host
	// HostsUndecided is set if Options.Hosts has yet to say which of them to take.
	HostsUndecided bool
}

// IsCounter reports whether the source keeps running totals, so that each export of it holds all that the last did.
func (s *Source) IsCounter() bool {
	return slices.Contains([]string{formatLeanCloud, formatWaline, formatTwikoo, FormatBusuanzi}, s.Format)
}

// IsReport reports whether the source covers some period, and the same tool's next file may cover another.
func (s *Source) IsReport() bool { return !s.IsCounter() && !s.IsTally() && s.Format != formatTable }

// IsTally reports whether Tally wrote the source, perhaps from the very site that it is to be imported into.
func (s *Source) IsTally() bool { return s.Format == formatTally }

// Read reads a whole file. One that is cut short, ambiguous, too large or
// without counts gives a *refusal.Refusal and no Source.
func Read(r io.ReaderAt, size int64, opts Options) (*Source, error) {
	return read(io.NewSectionReader(r, 0, size), opts, defaultLimits)
}

func read(file *io.SectionReader, opts Options, limits limits) (*Source, error) {
	if file.Size() > limits.fileBytes {
		return nil, refusal.Mistake("the file is larger than %s; split it, and import each part under a name of its own", byteSize(limits.fileBytes))
	}
	c := newCollector(opts, limits)
	switch err := c.readFile(file); {
	case err == nil:
		return c.finish()
	case errors.As(err, new(*refusal.Refusal)):
		return nil, err
	case isDamage(err):
		return nil, refusal.Mistake("the file is cut short or damaged (%v); download or export it again", err)
	default:
		return nil, refusal.Mistake("the file cannot be read (%v); if it is an archive, unpack it and import the file of counts", err)
	}
}

// readText reads a file that is not an archive.
func (c *collector) readText(text io.Reader, head []byte) error {
	start := bytes.TrimSpace(head)
	switch {
	case len(start) == 0:
		return refusal.Mistake("the file is empty; export it again")
	case bytes.IndexByte(head, 0) >= 0:
		return refusal.Mistake("the file has NUL bytes, so it is not UTF-8 text; unpack it if it is an archive, or save a spreadsheet as CSV UTF-8")
	case start[0] == '<':
		return refusal.Mistake("the file is HTML or XML, not an export; export the counts as CSV")
	case jsonStart.Match(start):
		return c.readJSON(text, start)
	}
	return c.readTable(text, head)
}
