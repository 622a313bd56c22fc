package dropin

import (
	"bytes"
	"encoding/hex"
	"net"
	"unicode/utf8"

	"github.com/valyala/fasthttp"
)

// Waline asks for a whole list in one URL, and encodes paths that are encoded already, so a Chinese
// character takes 15 bytes and a few hundred posts overflow the buffer for a request's headers. A larger
// buffer would cost every connection memory. Instead, these URLs are decoded on their way into it.

// ShortenLists wraps a listener, whose server must pass each ConnState to NoteState.
func ShortenLists(socket net.Listener) net.Listener { return listListener{socket} }

type listListener struct{ net.Listener }

func (l listListener) Accept() (net.Conn, error) {
	conn, err := l.Listener.Accept()
	if err != nil {
		return nil, err
	}
	return &listConn{Conn: conn}, nil
}

// A listConn changes nothing but the first line of Waline's reads.
type listConn struct {
	net.Conn
	idle        bool   // the server has no byte of the next request yet
	inFirstLine bool   // its end is still to be read
	opening     []byte // enough of that line to tell the route
}

// NoteState tells a connection of ShortenLists where its requests begin. One that the server has
// read ahead into goes from idle to active without a Read, and so is left as it is.
func NoteState(conn net.Conn, state fasthttp.ConnState) {
	if c, ok := conn.(*listConn); ok && state != fasthttp.StateHijacked { // another goroutine reads a hijacked one
		c.idle = state == fasthttp.StateNew || state == fasthttp.StateIdle
	}
}

const (
	waline2Read = "GET " + waline2Route + "?"
	waline3Read = "GET " + waline3Route + "?"
)

func (c *listConn) Read(p []byte) (int, error) {
	n, err := c.Conn.Read(p)
	if c.idle {
		c.idle, c.inFirstLine, c.opening = false, true, c.opening[:0]
	}
	if !c.inFirstLine {
		return n, err
	}
	line, _, ended := bytes.Cut(p[:n], []byte("\n"))
	c.inFirstLine = !ended
	c.opening = append(c.opening, line[:min(len(line), len(waline3Read)-len(c.opening))]...)
	if !bytes.HasPrefix(c.opening, []byte(waline2Read)) && !bytes.HasPrefix(c.opening, []byte(waline3Read)) {
		return n, err
	}
	return len(append(unescapeNonASCII(line), p[len(line):n]...)), err
}

// unescapeNonASCII turns both %E4 and %25E4 into the byte, in place. A page's name is the same either way,
// so an escape that two reads share can stay.
func unescapeNonASCII(text []byte) []byte {
	short := text[:0]
	for len(text) > 0 {
		next, rest := [1]byte{text[0]}, text[1:]
		if digits := bytes.TrimPrefix(rest, []byte("25")); text[0] == '%' && len(digits) >= 2 {
			var escaped [1]byte
			if _, err := hex.Decode(escaped[:], digits[:2]); err == nil && escaped[0] >= utf8.RuneSelf {
				next, rest = escaped, digits[2:]
			}
		}
		short, text = append(short, next[0]), rest
	}
	return short
}
