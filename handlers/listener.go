package handlers

import (
	"net"
	"sync"
	"sync/atomic"
	"time"
)

// What clients may keep the server holding. Past either bound, the one that
// has kept it waiting longest is cut off, so that a reader who is quick still gets in.
const (
	maxConns     = 3000
	maxHeldBytes = 20 << 20
	// minWait spares connections that are only between two requests.
	minWait = 250 * time.Millisecond
)

// listener bounds the memory that slow and silent clients can take.
type listener struct {
	*net.TCPListener
	held atomic.Int64 // by all connections

	mu    sync.Mutex
	conns map[*conn]struct{}
}

func newListener(socket *net.TCPListener) *listener {
	return &listener{TCPListener: socket, conns: map[*conn]struct{}{}}
}

func (l *listener) Accept() (net.Conn, error) {
	tcp, err := l.AcceptTCP()
	if err != nil {
		return nil, err
	}
	c := &conn{TCPConn: tcp, listener: l, began: now()}
	for !l.add(c) {
		time.Sleep(10 * time.Millisecond) // later arrivals wait in the kernel's queue
	}
	return c, nil
}

func (l *listener) add(c *conn) (added bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if len(l.conns) >= maxConns && !l.cutSlowest(0, minWait) {
		return false
	}
	l.conns[c] = struct{}{}
	return true
}

func (l *listener) remove(c *conn) {
	l.mu.Lock()
	defer l.mu.Unlock()
	delete(l.conns, c)
}

func (l *listener) hold(bytes int64) {
	if l.held.Add(bytes) <= maxHeldBytes {
		return
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	for l.held.Load() > maxHeldBytes {
		if !l.cutSlowest(1, 0) {
			return
		}
	}
}

// cutSlowest closes the longest waiting connection that holds and has waited at least this much. It needs mu.
func (l *listener) cutSlowest(bytes int64, waited time.Duration) (found bool) {
	var slowest *conn
	earliest := int64(now().add(-waited))
	for c := range l.conns {
		if since := c.waitingSince.Load(); since != 0 && since <= earliest && c.held.Load() >= bytes {
			slowest, earliest = c, since
		}
	}
	if slowest != nil {
		delete(l.conns, slowest)
		slowest.release()
		slowest.TCPConn.Close()
	}
	return slowest != nil
}
