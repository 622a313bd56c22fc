package ratelimit

import (
	"context"
	"strings"

	"github.com/redis/go-redis/v9"
)

// portableScripts runs redis_rate's scripts without their call of redis.replicate_commands(),
// which Upstash has been known to reject and which Redis has not needed since version 5.
type portableScripts struct {
	redis.Cmdable
}

// EvalSha says that the script is unknown, without asking Redis. redis_rate then calls Eval with the source,
// which can be changed.
func (portableScripts) EvalSha(context.Context, string, []string, ...any) *redis.Cmd {
	return redis.NewCmdResult(nil, redis.ErrNoScript)
}

// Eval removes the call and runs the rest, by its own hash once Redis knows it.
func (p portableScripts) Eval(ctx context.Context, source string, keys []string, args ...any) *redis.Cmd {
	source = strings.Replace(source, "redis.replicate_commands()", "", 1)
	return redis.NewScript(source).Run(ctx, p.Cmdable, keys, args...)
}
