package store

import (
	"context"

	"github.com/redis/go-redis/v9"
)

// reply is a go-redis command with a result of type T.
type reply[T any] interface{ Val() T }

// each sends one command for each item, all in one round trip, and returns their results in order.
func each[Item, T any](
	ctx context.Context, l *link, items []Item, command func(context.Context, redis.Pipeliner, Item) reply[T],
) ([]T, error) {
	replies := make([]reply[T], len(items))
	err := l.do(ctx, func(ctx context.Context, c redis.Cmdable) error {
		pipeline := c.Pipeline()
		for i, item := range items {
			replies[i] = command(ctx, pipeline, item)
		}
		_, err := pipeline.Exec(ctx)
		return err
	})
	if err != nil {
		return nil, err
	}
	results := make([]T, len(items))
	for i, reply := range replies {
		results[i] = reply.Val()
	}
	return results, nil
}

// readFor is link.do for work that has a result.
func readFor[T any](ctx context.Context, l *link, work func(context.Context, redis.Cmdable) (T, error)) (T, error) {
	return resultOf(ctx, l.do, work)
}

// writeFor is link.write for work that has a result.
func writeFor[T any](ctx context.Context, l *link, work func(context.Context, redis.Cmdable) (T, error)) (T, error) {
	return resultOf(ctx, l.write, work)
}

func resultOf[T any](
	ctx context.Context, run func(context.Context, call) error, work func(context.Context, redis.Cmdable) (T, error),
) (result T, err error) {
	err = run(ctx, func(ctx context.Context, c redis.Cmdable) (err error) {
		result, err = work(ctx, c)
		return err
	})
	return result, err
}
