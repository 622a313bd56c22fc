package store

import (
	"embed"
	"strings"

	"github.com/redis/go-redis/v9"
)

//go:embed lua
var luaFiles embed.FS

var (
	viewScript  = script("record", "guard", "write", "view")
	reactScript = script("record", "guard", "write", "react")

	addScript   = script("record", "guard", "edit", "step", "add")
	shareScript = script("record", "guard", "edit", "share")
	dayScript   = script("record", "guard", "edit", "step", "day")
	setScript   = script("record", "guard", "edit", "total", "set")
	moveScript  = script("record", "guard", "edit", "total", "move")

	createScript = script("create")
	setupScript  = script("setup")
	beginScript  = script("begin")
	finishScript = script("finish")
	markScript   = script("mark")
)

func script(parts ...string) *redis.Script { return redis.NewScript(lua(parts...)) }

// lua joins files, since Redis has no imports.
func lua(parts ...string) string {
	var source strings.Builder
	for _, part := range parts {
		text, err := luaFiles.ReadFile("lua/" + part + ".lua")
		if err != nil {
			panic(err)
		}
		source.Write(text)
	}
	return source.String()
}
