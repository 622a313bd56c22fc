package conn

import (
	"context"
	"slices"
	"sync/atomic"

	"github.com/redis/go-redis/v9"
)

// freeCommands are those that Upstash does not bill.
var freeCommands = []string{"auth", "hello", "ping", "info", "config", "select"}

// Meter counts the billed commands that have yet to be added to the month's total in Redis.
type Meter struct {
	atomic.Int64
	onSend func(command string) // may be nil
}

type chargeKey struct{}

// ChargedTo returns a context whose billed commands are also reported to charge.
func ChargedTo(ctx context.Context, charge func(commands int64)) context.Context {
	return context.WithValue(ctx, chargeKey{}, charge)
}

// Spend counts commands that were run for ctx.
func (m *Meter) Spend(ctx context.Context, commands int64) {
	m.Add(commands)
	if charge, ok := ctx.Value(chargeKey{}).(func(int64)); ok && commands > 0 {
		charge(commands)
	}
}

func (m *Meter) note(ctx context.Context, command redis.Cmder) {
	if !slices.Contains(freeCommands, command.Name()) {
		m.Spend(ctx, 1)
	}
	if m.onSend != nil {
		m.onSend(command.Name())
	}
}

// meterHook shows a meter each command that a client sends.
type meterHook struct{ *Meter }

func (meterHook) DialHook(next redis.DialHook) redis.DialHook { return next }

func (m meterHook) ProcessHook(next redis.ProcessHook) redis.ProcessHook {
	return func(ctx context.Context, command redis.Cmder) error {
		m.note(ctx, command)
		return next(ctx, command)
	}
}

func (m meterHook) ProcessPipelineHook(next redis.ProcessPipelineHook) redis.ProcessPipelineHook {
	return func(ctx context.Context, commands []redis.Cmder) error {
		for _, command := range commands {
			m.note(ctx, command)
		}
		return next(ctx, commands)
	}
}
