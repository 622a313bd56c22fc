package conn

import (
	"context"
	"slices"

	"github.com/redis/go-redis/v9"
)

// Chunk is the most words in one command, which then holds Redis for a few milliseconds.
const Chunk = 5000

// Fields reads any number of a hash's fields. A missing one is "".
func (c *Client) Fields(ctx context.Context, key string, fields []string) ([]string, error) {
	all := make([]string, 0, len(fields))
	for fields := range slices.Chunk(fields, Chunk) {
		reply, err := Get(ctx, c, func(ctx context.Context, r redis.Cmdable) Reply[[]any] { return r.HMGet(ctx, key, fields...) })
		if err != nil {
			return nil, err
		}
		all = append(all, Texts(reply)...)
	}
	return all, nil
}

// PutFields sets any number of a hash's fields, given as names and values in turn.
func (c *Client) PutFields(ctx context.Context, key string, pairs ...string) error {
	return c.writeChunks(ctx, pairs, func(ctx context.Context, r redis.Cmdable, pairs []string) error { return r.HSet(ctx, key, pairs).Err() })
}

// DropFields deletes any number of a hash's fields.
func (c *Client) DropFields(ctx context.Context, key string, fields ...string) error {
	return c.writeChunks(ctx, fields, func(ctx context.Context, r redis.Cmdable, fields []string) error {
		return r.HDel(ctx, key, fields...).Err()
	})
}

// DropKeys takes keys of one site. Redis frees large ones in the background.
func (c *Client) DropKeys(ctx context.Context, keys ...string) error {
	return c.writeChunks(ctx, keys, func(ctx context.Context, r redis.Cmdable, keys []string) error { return r.Unlink(ctx, keys...).Err() })
}

func (c *Client) writeChunks(ctx context.Context, words []string, write func(context.Context, redis.Cmdable, []string) error) error {
	for words := range slices.Chunk(words, Chunk) {
		if err := c.Write(ctx, func(ctx context.Context, r redis.Cmdable) error { return write(ctx, r, words) }); err != nil {
			return err
		}
	}
	return nil
}

// Scanner is redis.Cmdable.HScan or ZScan.
type Scanner func(r redis.Cmdable, ctx context.Context, key string, cursor uint64, match string, count int64) *redis.ScanCmd

// Scan visits a hash's fields or a sorted set's members, in no order and some perhaps twice.
func (c *Client) Scan(ctx context.Context, command Scanner, key, match string, visit func(name, value string)) error {
	return c.ScanInParts(ctx, command, key, match, visit, func() error { return nil })
}

// ScanInParts is Scan, and calls endPart after each reply of a few thousand.
func (c *Client) ScanInParts(ctx context.Context, command Scanner, key, match string, visit func(name, value string), endPart func() error) error {
	for cursor, first := uint64(0), true; first || cursor != 0; first = false {
		var reply *redis.ScanCmd
		err := c.Read(ctx, func(ctx context.Context, r redis.Cmdable) error {
			reply = command(r, ctx, key, cursor, match, 2*Chunk)
			return reply.Err()
		})
		if err != nil {
			return err
		}
		var pairs []string
		pairs, cursor = reply.Val()
		for pair := range slices.Chunk(pairs, 2) {
			visit(pair[0], pair[1])
		}
		if err := endPart(); err != nil {
			return err
		}
	}
	return nil
}
