package conn

import (
	"context"

	"github.com/redis/go-redis/v9"
)

// Reply is a go-redis command with a result of type T.
type Reply[T any] interface {
	Result() (T, error)
}

// Get is Client.Read for one command.
func Get[T any](ctx context.Context, c *Client, command func(context.Context, redis.Cmdable) Reply[T]) (result T, err error) {
	err = c.Read(ctx, func(ctx context.Context, r redis.Cmdable) (err error) {
		result, err = command(ctx, r).Result()
		return err
	})
	return result, err
}

// GetEach sends one command for each item, all in one round trip, and returns their results in order.
func GetEach[Item, T any](ctx context.Context, c *Client, items []Item, command func(context.Context, redis.Cmdable, Item) Reply[T]) ([]T, error) {
	if len(items) == 0 {
		return nil, nil
	}
	replies := make([]Reply[T], len(items))
	err := c.Read(ctx, func(ctx context.Context, r redis.Cmdable) error {
		pipeline := r.Pipeline()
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
		results[i], _ = reply.Result()
	}
	return results, nil
}

// Texts takes a reply such as HMGET's. A missing value is "".
func Texts(reply []any) []string {
	values := make([]string, len(reply))
	for i, value := range reply {
		values[i], _ = value.(string)
	}
	return values
}
