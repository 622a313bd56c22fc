package embedded

import (
	"bufio"
	"bytes"
	"net"
	"slices"
	"strings"

	"github.com/alicebob/miniredis/v2/server"
)

// run serves one command from a client. If it returns ErrCannotSave, that is the reply.
func (e *Engine) run(peer *server.Peer, command []string) error {
	e.mu.Lock()
	defer e.mu.Unlock()
	if e.closed {
		return net.ErrClosed
	}
	e.refused = false
	e.server.Dispatch(peer, command)
	if e.refused {
		return e.saveErr
	}
	return nil
}

// call runs a command of the engine's own and returns the reply; e.mu must be held.
// The session is the Ctx of the peer being served, which tells miniredis if a script has its lock.
func (e *Engine) call(session any, command ...string) (any, error) {
	var reply bytes.Buffer
	peer := server.NewPeer(bufio.NewWriter(&reply))
	peer.Ctx = session
	e.server.Dispatch(peer, command)
	peer.Flush()
	return server.ParseReply(bufio.NewReader(&reply))
}

// intercept sees every command before miniredis does, those of scripts too.
// It reports whether it has answered.
func (e *Engine) intercept(peer *server.Peer, name string, args ...string) bool {
	writes := e.isWrite(name)
	if e.saveErr != nil && (writes || name == "PING") {
		e.refuse(peer)
		return true
	}
	if command := hllCommands[name]; command != nil {
		serveHLL(sketches{e, peer}, name, command, args)
		return true
	}
	switch name {
	case "SCAN":
		return e.scanAtOnce(peer, name, args, 1)
	case "HSCAN", "SSCAN", "ZSCAN":
		return e.scanAtOnce(peer, name, args, 2)
	}
	// A save may have come between the queueing of a transaction's writes and its EXEC.
	e.unsaved = e.unsaved || writes || name == "EXEC"
	return false
}

func (e *Engine) isWrite(name string) bool {
	switch name {
	case "EVAL", "EVALSHA", "SCRIPT", "MULTI", "EXEC", "DISCARD", "HELLO", "CLIENT", "PING", "INFO", "TIME", "DBSIZE", "ZUNION":
		return false // these write nothing themselves, though miniredis does not list them all as read-only
	}
	return e.server.IsRegisteredCommand(name) && !e.server.IsReadOnlyCommand(name)
}

// refuse stops a command, and the script or transaction that it is part of, as Redis does while it cannot save.
func (e *Engine) refuse(peer *server.Peer) {
	e.refused = true
	peer.WriteError(refusalCode + e.saveErr.Error())
	_, _ = e.call(peer.Ctx, "GET") // only a malformed command makes miniredis abort a transaction
}

// scanAtOnce drops a scan's COUNT, which is only a hint, so that the first reply holds everything.
// miniredis's cursor is an offset: it would skip entries when the caller deletes as it goes.
func (e *Engine) scanAtOnce(peer *server.Peer, name string, args []string, firstOption int) bool {
	for i := firstOption; i+1 < len(args); i += 2 {
		if strings.EqualFold(args[i], "COUNT") {
			e.server.Dispatch(peer, slices.Concat([]string{name}, args[:i], args[i+2:]))
			return true
		}
	}
	return false
}
