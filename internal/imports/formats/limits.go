package formats

import (
	"io"

	"github.com/dustin/go-humanize"

	"github.com/tally/tally/internal/refusal"
)

const (
	maxCount    = 1_000_000_000_000
	maxRowBytes = 1 << 20
)

// limits bound the time and memory that a file can take.
type limits struct {
	fileBytes, expandedBytes int64
	pages, listed            int
}

var defaultLimits = limits{fileBytes: 1 << 30, expandedBytes: 2 << 30, pages: 2_000_000, listed: 10_000}

var errLongRow = refusal.Mistake("a row is longer than 1 MiB; check that this is the export, and that its quotes are closed")

func (l limits) errExpanded() error {
	return refusal.Mistake("the archive expands to more than %s; unpack it, and import only the file of counts", byteSize(l.expandedBytes))
}

// entryBytes is what an entry in one of the collector's maps weighs against Options.Memory, besides its text.
const entryBytes = 150

// pageBytes is about how much memory a page takes through all the steps of an import.
func pageBytes(name string, counts Totals) int {
	size := 300 + 2*len(name)
	if len(counts.Reactions) > 0 {
		size += 250 + 50*len(counts.Reactions)
	}
	return size
}

// hold accounts for a map that now has so many entries, and has grown by so many bytes.
func (c *collector) hold(entries, bytes int) error {
	c.held += bytes
	switch {
	case entries > c.limits.pages:
		return refusal.Mistake("the file has more than %s pages; split it, and import each part under a name of its own", humanize.Comma(int64(c.limits.pages)))
	case c.opts.Memory > 0 && c.held > c.opts.Memory:
		return refusal.Mistake("the file has more pages than the server has memory for; split it, or import it with the command tally import")
	}
	return nil
}

func byteSize(n int64) string { return humanize.IBytes(uint64(n)) }

// cappedReader fails with err once more than left bytes are read. A parser
// that buffers a row at a time is bounded by refilling left for each row.
type cappedReader struct {
	r    io.Reader
	left int64
	err  error
	last byte // the latest byte read
}

func (c *cappedReader) Read(p []byte) (int, error) {
	if c.left < 0 {
		return 0, c.err
	}
	n, err := c.r.Read(p[:min(int64(len(p)), c.left+1)])
	if n > 0 {
		c.last = p[n-1]
	}
	if c.left -= int64(n); c.left < 0 {
		return n, nil
	}
	return n, err
}
