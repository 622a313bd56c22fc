package backup

import (
	"bufio"
	"encoding/json"
	"fmt"
	"hash"
	"hash/crc32"
	"io"
	"unicode/utf16"
	"unicode/utf8"
)

// writer writes lines. After an error it does nothing, and err says why.
type writer struct {
	out  *bufio.Writer
	sum  hash.Hash32
	text []byte
	err  error
}

func newWriter(out io.Writer) *writer {
	return &writer{out: bufio.NewWriterSize(out, 64<<10), sum: crc32.NewIEEE()}
}

func (w *writer) write(l *line) {
	if w.err != nil {
		return
	}
	var object []byte
	if object, w.err = json.Marshal(l); w.err != nil {
		return
	}
	w.text = appendASCII(w.text[:0], object)
	if l.kind() != firstLine {
		w.sum.Write(w.text)
	}
	w.text = append(w.text, '\n')
	_, w.err = w.out.Write(w.text)
}

// finish writes the line that shows the backup to be complete.
func (w *writer) finish() error {
	if w.write(&line{End: true, Checksum: checksumOf(w.sum)}); w.err != nil {
		return w.err
	}
	return w.out.Flush()
}

// appendASCII escapes the rest of Unicode in JSON. Windows PowerShell reads a program's output
// in the console's code page, and would garble every Chinese path on its way to the file.
func appendASCII(text, object []byte) []byte {
	for _, r := range string(object) {
		if r < utf8.RuneSelf {
			text = append(text, byte(r))
			continue
		}
		for _, unit := range utf16.AppendRune(nil, r) {
			text = fmt.Appendf(text, `\u%04x`, unit)
		}
	}
	return text
}
