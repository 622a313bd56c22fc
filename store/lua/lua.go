// Package lua holds the scripts that Redis runs, and hands them their keys and arguments by name.
package lua

import (
	"context"
	"embed"
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"github.com/redis/go-redis/v9"

	"github.com/tally/tally/store/record"
)

//go:embed *.lua
var files embed.FS

// The scripts. Redis has no imports, so each is prelude.lua, record/record.lua and these files, joined.
// It calls the function that the last is named for.
var (
	View     = join("once", "bounds", "uncounted", "write", "daily", "view")
	React    = join("once", "bounds", "uncounted", "write", "react")
	Rehearse = join("once", "bounds", "uncounted", "write", "daily", "view", "rehearse")
	Edit     = join("once", "rankings", "edit")
	Fold     = join("rankings", "fold")
	Mark     = join("mark")
)

// Script is a program for Redis.
type Script struct {
	script *redis.Script
	places []string // the file and line of each line
}

func join(names ...string) *Script {
	var s Script
	var source strings.Builder
	add := func(file, text string) {
		source.WriteString(text)
		for line := range strings.Count(text, "\n") {
			s.places = append(s.places, fmt.Sprintf("%s:%d", file, line+1))
		}
	}
	for i, name := range append([]string{"prelude"}, names...) {
		text, err := files.ReadFile(name + ".lua")
		if err != nil {
			panic(err)
		}
		if add("store/lua/"+name+".lua", string(text)); i == 0 {
			add("store/record/record.lua", record.Lua)
		}
	}
	fmt.Fprintf(&source, "local reply = %s()\nreturn {reply, commandsRun}\n", names[len(names)-1])
	s.script = redis.NewScript(source.String())
	return &s
}

// Named is keys or arguments by name. Each is one value, a []string, or a [][]string.
type Named map[string]any

// Run returns the script's result, and how many commands it ran beyond those that it has put on the bill itself.
func (s *Script) Run(ctx context.Context, c redis.Scripter, keys, args Named) (result string, commands int64, err error) {
	keyLayout, keyValues := keys.flatten(nil)
	argLayout, values := args.flatten([]any{keyLayout, nil})
	values[1] = argLayout
	keyNames := make([]string, len(keyValues))
	for i, key := range keyValues {
		keyNames[i] = *key.(*string)
	}
	reply, err := s.script.Run(ctx, c, keyNames, values...).Slice()
	if err != nil {
		return "", 0, s.locate(err)
	}
	result, _ = reply[0].(string)
	commands, _ = reply[1].(int64)
	return result, commands, nil
}

// flatten appends the values, and returns the layout by which prelude.lua names them again.
func (n Named) flatten(values []any) (string, []any) {
	layout := make([]byte, 0, 256)
	appendList := func(list []string) {
		layout = strconv.AppendInt(layout, int64(len(list)), 10)
		for i := range list {
			values = append(values, &list[i]) // a pointer needs no copy on the heap
		}
	}
	for name, value := range n {
		layout = append(append(layout, ' '), name...)
		switch value := value.(type) {
		case []string:
			layout = append(layout, '[')
			appendList(value)
			layout = append(layout, ']')
		case [][]string:
			layout = append(layout, '{')
			for _, list := range value {
				appendList(list)
				layout = append(layout, ',')
			}
			layout = append(layout, '}')
		case string:
			values = append(values, &value)
		default:
			values = append(values, value)
		}
	}
	return string(layout), values
}

// lineInError is how Redis and the embedded engine name a line of the joined script.
var lineInError = regexp.MustCompile(`(?:@?user_script|\B):\d+\b`)

// locatedError is an error from Redis that names the real file and line.
type locatedError struct {
	error
	text string
}

func (e locatedError) Error() string { return e.text }
func (e locatedError) Unwrap() error { return e.error }

func (s *Script) locate(err error) error {
	if _, isFromRedis := errors.AsType[redis.Error](err); !isFromRedis || !strings.Contains(err.Error(), "script") {
		return err
	}
	text, _, _ := strings.Cut(err.Error(), " script: ") // what follows is its hash
	return locatedError{err, lineInError.ReplaceAllStringFunc(text, func(place string) string {
		line, _ := strconv.Atoi(place[strings.Index(place, ":")+1:])
		return s.places[min(max(line, 1), len(s.places))-1]
	})}
}
