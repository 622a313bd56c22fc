package handlers

import (
	"net"
	"testing"
	"time"

	"github.com/valyala/fasthttp"
)

type deadlineConn struct {
	net.Conn
	deadline time.Time
}

func (c *deadlineConn) SetReadDeadline(deadline time.Time) error {
	c.deadline = deadline
	return nil
}

func TestAKeptConnectionHasADeadlineOnlyDuringARequest(t *testing.T) {
	server, conn := &fasthttp.Server{ConnState: setReadDeadline}, new(deadlineConn)
	keepIdleConnections(server)
	for _, state := range []fasthttp.ConnState{fasthttp.StateNew, fasthttp.StateActive, fasthttp.StateIdle} {
		if server.ConnState(conn, state); conn.deadline.IsZero() == (state == fasthttp.StateActive) {
			t.Errorf("in state %v, the deadline is %v", state, conn.deadline)
		}
	}
}
