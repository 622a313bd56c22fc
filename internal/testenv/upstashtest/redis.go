package upstashtest

import (
	"bufio"
	"bytes"
	"context"
	"net"
	"slices"
	"strings"

	"github.com/alicebob/miniredis/v2/proto"
)

var unsupported = []string{
	"HELLO", "AUTH", "CLIENT", "SELECT", "CLUSTER", "WATCH", "UNWATCH", "MULTI", "EXEC", "DISCARD",
}

// rejection is the error for a command that Redis would run and Upstash would not.
func rejection(command []string) string {
	name := strings.ToUpper(command[0])
	if slices.Contains(unsupported, name) {
		return "ERR Command is not available: '" + name + "'"
	}
	hasScript := name == "EVAL" || name == "EVAL_RO" || name == "SCRIPT"
	if hasScript && strings.Contains(strings.Join(command, " "), "redis.replicate_commands()") {
		return "ERR Error running script: attempt to call a non-function object (replicate_commands)"
	}
	return ""
}

// pipeline returns a raw RESP reply for each command. One that fails does not stop the others.
func (s *Server) pipeline(ctx context.Context, commands [][]string) ([]string, error) {
	allowed := slices.DeleteFunc(slices.Clone(commands), func(c []string) bool { return rejection(c) != "" })
	replies, err := s.send(ctx, allowed)
	if err != nil {
		return nil, err
	}
	for i, command := range commands {
		if message := rejection(command); message != "" {
			replies = slices.Insert(replies, i, proto.Error(message))
		}
	}
	return replies, nil
}

// discardedError is why no command of a transaction ran.
type discardedError string

func (e discardedError) Error() string { return string(e) }

func (s *Server) transaction(ctx context.Context, commands [][]string) ([]string, error) {
	for _, command := range commands {
		if message := rejection(command); message != "" {
			return nil, discardedError(message)
		}
	}
	replies, err := s.send(ctx, slices.Concat([][]string{{"MULTI"}}, commands, [][]string{{"EXEC"}}))
	if err != nil {
		return nil, err
	}
	for _, reply := range replies {
		if message, err := proto.ReadError(reply); err == nil {
			return nil, discardedError(message)
		}
	}
	return proto.ReadArray(replies[len(replies)-1])
}

func (s *Server) send(ctx context.Context, commands [][]string) (replies []string, err error) {
	var conn net.Conn
	select {
	case conn = <-s.idle:
	default:
		if conn, err = new(net.Dialer).DialContext(ctx, "tcp", s.redisAddr); err != nil {
			return nil, err
		}
	}
	spare := context.AfterFunc(ctx, func() { conn.Close() })
	replies, err = exchange(conn, commands)
	if spare() && err == nil {
		select {
		case s.idle <- conn:
			return replies, nil
		default:
		}
	}
	conn.Close()
	return replies, err
}

func exchange(conn net.Conn, commands [][]string) (replies []string, err error) {
	var request bytes.Buffer
	for _, command := range commands {
		_ = proto.Write(&request, command) // a Buffer does not fail
	}
	if _, err := request.WriteTo(conn); err != nil {
		return nil, err
	}
	replies = make([]string, len(commands))
	reader := bufio.NewReader(conn)
	for i := range replies {
		if replies[i], err = proto.Read(reader); err != nil {
			return nil, err
		}
	}
	return replies, nil
}
