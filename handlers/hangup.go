package handlers

import (
	"io"
	"net"
	"time"

	"github.com/valyala/fasthttp"
)

// How long, and for how many bytes, a refused client may go on sending.
const (
	lingerTime  = time.Second
	lingerBytes = 8 << 20
)

// hangUpGently sends the answer to a request whose body is unread, and lets the client finish before it closes.
// Closing on unread bytes resets the connection, and the client might never see why it was refused.
func hangUpGently(request *fasthttp.RequestCtx) {
	var answer fasthttp.Response
	request.Response.CopyTo(&answer)
	request.HijackSetNoResponse(true)
	request.Hijack(func(conn net.Conn) { answerAndLinger(conn, &answer) })
}

func answerAndLinger(conn net.Conn, answer *fasthttp.Response) {
	// However these end, the connection is closed.
	defer conn.Close()
	answer.SetConnectionClose()
	_ = conn.SetDeadline(time.Now().Add(lingerTime))
	_, _ = answer.WriteTo(conn)
	_, _ = io.CopyN(io.Discard, conn, lingerBytes)
}
