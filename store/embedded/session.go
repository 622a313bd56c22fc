package embedded

import (
	"bufio"
	"bytes"
	"context"
	"strings"

	"github.com/alicebob/miniredis/v2/server"
)

// session is what the engine remembers of one connection.
type session struct {
	engine        *Engine
	peer          *server.Peer // writes replies
	replies       bytes.Buffer
	inTransaction bool
}

func newSession(engine *Engine) *session {
	s := &session{engine: engine}
	s.peer = server.NewPeer(bufio.NewWriter(&s.replies))
	return s
}

// answer has no network to wait for, so a deadline has nothing to cut short.
func (s *session) answer(_ context.Context, commands [][]string) ([]byte, error) {
	s.replies.Reset()
	for _, command := range commands {
		switch name := strings.ToUpper(command[0]); {
		case name == "MULTI", name == "EXEC", name == "DISCARD":
			s.inTransaction = name == "MULTI"
		case s.inTransaction && hllCommands[name] != nil:
			// miniredis can queue only its own commands, and a script is one of them.
			command = append([]string{"EVAL", "return redis.pcall(unpack(ARGV))", "0"}, command...)
		}
		if err := s.engine.run(s.peer, command); err != nil {
			return nil, err
		}
	}
	s.peer.Flush()
	return s.replies.Bytes(), nil
}
