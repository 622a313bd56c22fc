package formats

import (
	"errors"
	"fmt"
	"io"

	"github.com/dustin/go-humanize"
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

var errLongRow = errors.New("a row is longer than 1 MiB; check that this is the export, and that its quotes are closed")

func (l limits) errExpanded() error {
	return fmt.Errorf("the archive expands to more than %s; unpack it, and import only the file of counts", byteSize(l.expandedBytes))
}

// checkPages refuses to keep track of more than the limit of pages.
func (l limits) checkPages(n int) error {
	if n > l.pages {
		return fmt.Errorf("the file has more than %s pages; split it, and import each part under its own --name", humanize.Comma(int64(l.pages)))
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
