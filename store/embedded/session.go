package embedded

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"strings"

	"github.com/alicebob/miniredis/v2/server"
)

// refusalCode is how Redis begins its answer to a write while it cannot save.
const refusalCode = "MISCONF "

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
		earlier := s.replies.Len()
		err := s.run(command)
		s.peer.Flush()
		if errors.Is(err, ErrCannotSave) {
			s.replies.Truncate(earlier) // miniredis words a refusal inside a script as a fault of the script
			s.peer.WriteError(refusalCode + err.Error())
			s.peer.Flush()
		} else if err != nil {
			return nil, err
		}
	}
	return s.replies.Bytes(), nil
}

func (s *session) run(command []string) error {
	switch name := strings.ToUpper(command[0]); {
	case name == "SAVE":
		s.peer.WriteOK() // sent only if the save succeeds
		return s.engine.Save()
	case name == "MULTI", name == "EXEC", name == "DISCARD":
		s.inTransaction = name == "MULTI"
	case s.inTransaction && hllCommands[name] != nil:
		// miniredis can queue only its own commands, and a script is one of them.
		command = append([]string{"EVAL", "return redis.pcall(unpack(ARGV))", "0"}, command...)
	}
	return s.engine.run(s.peer, command)
}
