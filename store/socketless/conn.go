// Package socketless lets a Redis client talk to a function as if it were a server.
package socketless

import (
	"bufio"
	"bytes"
	"context"
	"net"
	"os"
	"sync"
	"sync/atomic"
	"time"

	"github.com/alicebob/miniredis/v2/server"
)

// Answer returns the RESP replies to some commands, in order; an error stands for a broken connection.
// The context ends at the read deadline or at Close. The replies must stay as they are until the next call.
type Answer func(ctx context.Context, commands [][]string) ([]byte, error)

// conn answers on the reader's goroutine. Over a net.Pipe a long pipeline would
// deadlock, with the client still writing and the server already answering.
type conn struct {
	addr     net.Addr
	answer   Answer
	open     context.Context
	close    context.CancelFunc
	deadline atomic.Pointer[time.Time]

	mu       sync.Mutex
	requests bytes.Buffer
	unparsed *bufio.Reader // reads requests
	replies  bytes.Reader
}

// New returns a connection that keeps what is written, and hands it all to answer at the next Read.
// It suits a client that writes whole commands and then reads, so not subscriptions.
func New(name string, answer Answer) net.Conn {
	c := &conn{addr: &net.UnixAddr{Name: name, Net: name}, answer: answer}
	c.open, c.close = context.WithCancel(context.Background())
	c.unparsed = bufio.NewReader(&c.requests)
	c.deadline.Store(&time.Time{})
	return c
}

func (c *conn) Write(p []byte) (int, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.open.Err() != nil {
		return 0, net.ErrClosed
	}
	return c.requests.Write(p)
}

func (c *conn) Read(p []byte) (int, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.open.Err() != nil {
		return 0, net.ErrClosed
	}
	if c.replies.Len() == 0 {
		replies, err := c.ask()
		if err != nil {
			return 0, err
		}
		c.replies.Reset(replies)
	}
	return c.replies.Read(p)
}

func (c *conn) ask() ([]byte, error) {
	var commands [][]string
	for c.requests.Len()+c.unparsed.Buffered() > 0 {
		command, err := ReadCommand(c.unparsed)
		if err != nil {
			return nil, err
		}
		commands = append(commands, command)
	}
	if len(commands) == 0 {
		return nil, os.ErrDeadlineExceeded // nothing was asked, so waiting would bring nothing
	}
	ctx := c.open
	if deadline := *c.deadline.Load(); !deadline.IsZero() {
		var cancel context.CancelFunc
		ctx, cancel = context.WithDeadlineCause(ctx, deadline, os.ErrDeadlineExceeded)
		defer cancel()
	}
	return c.answer(ctx, commands)
}

// ReadCommand reads one command in RESP.
func ReadCommand(r *bufio.Reader) ([]string, error) {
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
	c.close()
	return nil
}

// SetReadDeadline bounds later reads, not one that is under way.
func (c *conn) SetReadDeadline(t time.Time) error {
	c.deadline.Store(&t)
	return nil
}

func (c *conn) SetDeadline(t time.Time) error  { return c.SetReadDeadline(t) }
func (*conn) SetWriteDeadline(time.Time) error { return nil } // writes go to memory

func (c *conn) LocalAddr() net.Addr  { return c.addr }
func (c *conn) RemoteAddr() net.Addr { return c.addr }
