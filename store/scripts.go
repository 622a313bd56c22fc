package store

import (
	_ "embed"

	"github.com/redis/go-redis/v9"
)

var (
	//go:embed lua/record.lua
	recordLua string
	//go:embed lua/write.lua
	writeLua string
	//go:embed lua/view.lua
	viewLua string
	//go:embed lua/react.lua
	reactLua string
	//go:embed lua/create.lua
	createLua string
)

// Redis has no imports, so a script is its shared parts and itself, joined.
var (
	viewScript   = redis.NewScript(recordLua + writeLua + viewLua)
	reactScript  = redis.NewScript(recordLua + writeLua + reactLua)
	createScript = redis.NewScript(createLua)
)
