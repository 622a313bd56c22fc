package formats

import (
	"bufio"
	"errors"
	"io"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// headBytes is how much of a text is searched for its format and its header.
const headBytes = 256 << 10

// openText decodes r, and shows its beginning without consuming it.
func openText(r io.Reader) (text io.Reader, head []byte, err error) {
	decoded := transform.NewReader(r, unicode.BOMOverride(transform.Nop))
	buffered := bufio.NewReaderSize(&lineEnds{r: decoded}, headBytes)
	if head, err = buffered.Peek(headBytes); err != nil && !errors.Is(err, io.EOF) {
		return nil, nil, err
	}
	return buffered, head, nil
}

// lineEnds turns CR and CR LF into LF. Excel for Mac ends rows with a bare CR,
// which encoding/csv would read as part of a cell.
type lineEnds struct {
	r       io.Reader
	afterCR bool
}

func (l *lineEnds) Read(p []byte) (int, error) {
	n, err := l.r.Read(p)
	kept := p[:0]
	for _, c := range p[:n] {
		if c == '\r' {
			kept = append(kept, '\n')
		} else if c != '\n' || !l.afterCR {
			kept = append(kept, c)
		}
		l.afterCR = c == '\r'
	}
	return len(kept), err
}
