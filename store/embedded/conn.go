package embedded

import (
	"bufio"
	"bytes"
	"net"
	"os"
	"strings"
	"sync"
	"time"

	"github.com/alicebob/miniredis/v2/server"
)

// conn runs each command when its reply is first read, on the reader's goroutine. Over a net.Pipe
// a long pipeline would deadlock, with the client still writing and the server already answering.
// It suits a client that writes whole commands and then reads, so not subscriptions.
type conn struct {
	engine *Engine
	peer   *server.Peer

	mu                sync.Mutex
	requests, replies bytes.Buffer
	commands          *bufio.Reader // reads requests
	inTransaction     bool
	closed            bool
}

func newConn(engine *Engine) *conn {
	c := &conn{engine: engine}
	c.commands = bufio.NewReader(&c.requests)
	c.peer = server.NewPeer(bufio.NewWriter(&c.replies))
	return c
}

func (c *conn) Write(p []byte) (int, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.closed {
		return 0, net.ErrClosed
	}
	return c.requests.Write(p)
}

func (c *conn) Read(p []byte) (int, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.closed {
		return 0, net.ErrClosed
	}
	if c.replies.Len() == 0 {
		if err := c.runNext(); err != nil {
			return 0, err
		}
	}
	return c.replies.Read(p)
}

func (c *conn) runNext() error {
	if _, err := c.commands.Peek(1); err != nil {
		return os.ErrDeadlineExceeded // nothing was asked, so waiting would bring nothing
	}
	command, err := readCommand(c.commands)
	if err != nil {
		return err
	}
	switch name := strings.ToUpper(command[0]); {
	case name == "MULTI", name == "EXEC", name == "DISCARD":
		c.inTransaction = name == "MULTI"
	case c.inTransaction && hllCommands[name] != nil:
		// miniredis can queue only its own commands, and a script is one of them.
		command = append([]string{"EVAL", "return redis.pcall(unpack(ARGV))", "0"}, command...)
	}
	defer c.peer.Flush()
	return c.engine.run(c.peer, command)
}

func readCommand(r *bufio.Reader) ([]string, error) {
	message, err := server.ParseReply(r)
	if err != nil {
		return nil, err
	}
	words, _ := message.([]any)
	if len(words) == 0 {
		return nil, server.ErrProtocol
	}
	command := make([]string, len(words))
	for i, word := range words {
		command[i], _ = word.(string)
	}
	return command, nil
}

func (c *conn) Close() error {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.closed = true
	return nil
}

func (*conn) LocalAddr() net.Addr  { return address{} }
func (*conn) RemoteAddr() net.Addr { return address{} }

// There is no network to wait for, so deadlines have nothing to cut short.

func (*conn) SetDeadline(time.Time) error      { return nil }
func (*conn) SetReadDeadline(time.Time) error  { return nil }
func (*conn) SetWriteDeadline(time.Time) error { return nil }

type address struct{}

func (address) Network() string { return "embedded" }
func (address) String() string  { return "embedded" }
