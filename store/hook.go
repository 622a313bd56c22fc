package store

import (
	"context"

	"github.com/redis/go-redis/v9"
)

// sendHook is told the name of each command that a client sends.
type sendHook func(command string)

func (sendHook) DialHook(next redis.DialHook) redis.DialHook { return next }

func (tell sendHook) ProcessHook(next redis.ProcessHook) redis.ProcessHook {
	return func(ctx context.Context, command redis.Cmder) error {
		tell(command.Name())
		return next(ctx, command)
	}
}

func (tell sendHook) ProcessPipelineHook(next redis.ProcessPipelineHook) redis.ProcessPipelineHook {
	return func(ctx context.Context, commands []redis.Cmder) error {
		for _, command := range commands {
			tell(command.Name())
		}
		return next(ctx, commands)
	}
}
