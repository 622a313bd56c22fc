package handlers

import (
	"io"
	"net"
	"sync/atomic"
	"time"
)

// How long, and for how many bytes, a refused client may go on sending.
const (
	lingerTime  = time.Second
	lingerBytes = 8 << 20
)

type listener struct{ *net.TCPListener }

func (l listener) Accept() (net.Conn, error) {
	tcp, err := l.AcceptTCP()
	if err != nil {
		return nil, err
	}
	return &conn{TCPConn: tcp}, nil
}

type conn struct {
	*net.TCPConn
	unread atomic.Bool // the client is still sending a request that was refused
}

// Close first lets a refused client finish. Closing on unread bytes resets the
// connection, and the client would never see the answer that says why.
func (c *conn) Close() error {
	if c.unread.Load() && c.CloseWrite() == nil && c.SetReadDeadline(time.Now().Add(lingerTime)) == nil {
		_, _ = io.CopyN(io.Discard, c.TCPConn, lingerBytes) // however it ends, we close
	}
	return c.TCPConn.Close()
}
