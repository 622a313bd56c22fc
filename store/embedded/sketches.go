package embedded

import (
	"errors"
	"strings"

	"github.com/alicebob/miniredis/v2/server"

	"github.com/tally/tally/store/hll"
)

// hllCommand writes its reply unless it fails. It is given at least one argument.
type hllCommand func(s sketches, args []string) error

// hllCommands replace those of miniredis, whose HyperLogLogs cannot be saved or counted together.
var hllCommands = map[string]hllCommand{
	"PFADD":   sketches.add,
	"PFCOUNT": sketches.count,
	"PFMERGE": sketches.merge,
}

func serveHLL(s sketches, name string, command hllCommand, args []string) {
	if len(args) == 0 {
		s.peer.WriteError("ERR wrong number of arguments for '" + strings.ToLower(name) + "' command")
		return
	}
	if err := command(s, args); errors.Is(err, hll.ErrInvalid) {
		s.peer.WriteError("WRONGTYPE Key is not a valid HyperLogLog string value.")
	} else if err != nil {
		s.peer.WriteError(err.Error())
	}
}

// sketches keeps HyperLogLogs in ordinary string keys, on behalf of one peer.
type sketches struct {
	engine *Engine
	peer   *server.Peer
}

func (s sketches) add(args []string) error {
	key, elements := args[0], args[1:]
	sketch, exists, err := s.get(key)
	if err != nil {
		return err
	}
	changed := !exists
	for _, element := range elements {
		changed = sketch.Add(element) || changed
	}
	if !changed {
		s.peer.WriteInt(0)
		return nil
	}
	if err := s.set(key, sketch); err != nil {
		return err
	}
	s.peer.WriteInt(1)
	return nil
}

func (s sketches) count(keys []string) error {
	union, err := s.union(keys)
	if err != nil {
		return err
	}
	s.peer.WriteInt(union.Count())
	return nil
}

func (s sketches) merge(keys []string) error {
	union, err := s.union(keys)
	if err != nil {
		return err
	}
	if err := s.set(keys[0], union); err != nil {
		return err
	}
	s.peer.WriteOK()
	return nil
}

func (s sketches) union(keys []string) (*hll.Sketch, error) {
	union := new(hll.Sketch)
	for _, key := range keys {
		sketch, _, err := s.get(key)
		if err != nil {
			return nil, err
		}
		union.Merge(sketch)
	}
	return union, nil
}

func (s sketches) get(key string) (sketch *hll.Sketch, exists bool, err error) {
	reply, err := s.engine.call(s.peer.Ctx, "GET", key)
	if err != nil {
		return nil, false, err
	}
	value, exists := reply.(string)
	if !exists {
		return new(hll.Sketch), false, nil
	}
	sketch, err = hll.Parse(value)
	return sketch, true, err
}

func (s sketches) set(key string, sketch *hll.Sketch) error {
	_, err := s.engine.call(s.peer.Ctx, "SET", key, sketch.Encode(), "KEEPTTL")
	return err
}
