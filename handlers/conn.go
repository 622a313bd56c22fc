package handlers

import (
	"bytes"
	"cmp"
	"io"
	"net"
	"sync/atomic"
	"time"

	"github.com/tally/tally/handlers/wire"
)

// How long, and for how many bytes, a refused client may go on sending.
const (
	lingerTime  = time.Second
	lingerBytes = 8 << 20
)

// conn bounds how long its client keeps the server waiting, and tells its listener with how much memory.
type conn struct {
	*net.TCPConn
	listener *listener

	waitingSince atomic.Int64 // 0 while it is the server's turn
	held         atomic.Int64
	refused      atomic.Bool // the client is still sending a request that was refused

	uploading    bool    // the present request is the owner's file, which may be large and slow
	uninvited    bool    // its client must not be sent the go-ahead
	downloadEnds instant // the deadline of an answer that is such a file; else 0

	readBy, writeBy deadline

	answered instant // when the last answer was sent
	began    instant // when the present request did
	received int     // of the present request

	// The server waits for a request's first byte with no buffer in hand. Reading
	// ahead into this small one saves it a second system call.
	ahead  []byte
	buffer [1536]byte
}

func (c *conn) Read(p []byte) (n int, err error) {
	if betweenRequests := len(p) == 1 && len(c.ahead) == 0; betweenRequests {
		err = c.awaitRequest()
	}
	if len(c.ahead) > 0 || err != nil {
		n = copy(p, c.ahead)
		c.ahead = c.ahead[n:]
		return n, err
	}
	if c.uploading {
		return c.readWithin(wire.TransferTimeout, p)
	}
	c.wait(c.began, c.received+max(len(p), wire.MaxHeader))
	defer c.release()
	n, err = c.readWithin(exchangeTimeout, p)
	c.received += n
	return n, err
}

func (c *conn) awaitRequest() error {
	timeout := idleTimeout
	if c.answered == 0 {
		timeout = exchangeTimeout
	}
	c.wait(max(c.answered, c.began), 0)
	n, err := c.readWithin(timeout, c.buffer[:])
	c.release()
	c.ahead, c.received, c.began = c.buffer[:n], n, now()
	return err
}

// readWithin counts from the start of the client's turn, so that a trickle of bytes gains it nothing.
func (c *conn) readWithin(timeout time.Duration, p []byte) (int, error) {
	c.readBy.move(max(c.answered, c.began).add(timeout), c.SetReadDeadline)
	return c.TCPConn.Read(p)
}

// path is that of the present request, as far as its first read held it.
func (c *conn) path() string {
	_, target, _ := bytes.Cut(c.buffer[:], []byte(" "))
	return string(target[:max(bytes.IndexAny(target, " ?"), 0)])
}

func (c *conn) Write(p []byte) (int, error) {
	if string(p) != goAhead {
		c.uploading = false
	} else if c.uninvited {
		c.uninvited = false
		return len(p), nil
	}
	c.answered = now()
	c.wait(c.answered, len(p)+wire.MaxHeader)
	defer c.release()
	c.writeBy.move(cmp.Or(c.downloadEnds, c.answered.add(exchangeTimeout)), c.TCPConn.SetWriteDeadline)
	return c.TCPConn.Write(p)
}

// SetWriteDeadline takes the place of Write's own deadline, until it is called with no time.
// A handler does the one for a download, and the server the other once that is sent.
func (c *conn) SetWriteDeadline(t time.Time) error {
	c.downloadEnds = 0
	if !t.IsZero() {
		c.downloadEnds = instant(t.Sub(started))
	}
	return nil
}

func (c *conn) wait(since instant, bytes int) {
	c.waitingSince.Store(int64(since))
	if bytes > 0 {
		c.held.Store(int64(bytes))
		c.listener.hold(int64(bytes))
	}
}

func (c *conn) release() {
	c.waitingSince.Store(0)
	if bytes := c.held.Swap(0); bytes > 0 {
		c.listener.held.Add(-bytes)
	}
}

// Close first lets a refused client finish. Closing on unread bytes resets the
// connection, and the client would never see the answer that says why.
func (c *conn) Close() error {
	if c.refused.Load() && c.CloseWrite() == nil && c.SetReadDeadline(time.Now().Add(lingerTime)) == nil {
		c.wait(now(), wire.MaxHeader)
		_, _ = io.CopyN(io.Discard, c.TCPConn, lingerBytes) // however it ends, we close
		c.release()
	}
	c.listener.remove(c)
	return c.TCPConn.Close()
}
