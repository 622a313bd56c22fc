package store

import (
	"context"
	"slices"

	"github.com/redis/go-redis/v9"
)

// inChunks reads something for each item, size at a time.
func inChunks[Item, T any](
	ctx context.Context, l *link, items []Item, size int, read func(context.Context, redis.Cmdable, []Item) ([]T, error),
) ([]T, error) {
	all := make([]T, 0, len(items))
	for items := range slices.Chunk(items, size) {
		some, err := readFor(ctx, l, func(ctx context.Context, c redis.Cmdable) ([]T, error) { return read(ctx, c, items) })
		if err != nil {
			return nil, err
		}
		all = append(all, some...)
	}
	return all, nil
}

// hashValues reads any number of a hash's fields. A missing one is decoded from "".
func hashValues[T any](ctx context.Context, l *link, key string, fields []string, decode func(string) T) ([]T, error) {
	return inChunks(ctx, l, fields, chunk, func(ctx context.Context, c redis.Cmdable, fields []string) ([]T, error) {
		reply, err := c.HMGet(ctx, key, fields...).Result()
		return mapped(texts(reply), decode), err
	})
}

// putFields sets any number of a hash's fields, given as names and values in turn.
func (l *link) putFields(ctx context.Context, key string, pairs []string) error {
	return l.writeChunks(ctx, pairs, func(ctx context.Context, c redis.Cmdable, pairs []string) error {
		return c.HSet(ctx, key, pairs).Err()
	})
}

func (l *link) dropFields(ctx context.Context, key string, fields []string) error {
	return l.writeChunks(ctx, fields, func(ctx context.Context, c redis.Cmdable, fields []string) error {
		return c.HDel(ctx, key, fields...).Err()
	})
}

// dropKeys takes keys of one site. Redis frees large ones in the background.
func (l *link) dropKeys(ctx context.Context, keys ...string) error {
	return l.writeChunks(ctx, keys, func(ctx context.Context, c redis.Cmdable, keys []string) error {
		return c.Unlink(ctx, keys...).Err()
	})
}

func (l *link) writeChunks(ctx context.Context, words []string, write func(context.Context, redis.Cmdable, []string) error) error {
	for words := range slices.Chunk(words, chunk) {
		if err := l.write(ctx, func(ctx context.Context, c redis.Cmdable) error { return write(ctx, c, words) }); err != nil {
			return err
		}
	}
	return nil
}

// scanner is redis.Cmdable.HScan or ZScan.
type scanner func(c redis.Cmdable, ctx context.Context, key string, cursor uint64, match string, count int64) *redis.ScanCmd

// scan visits a hash's fields or a sorted set's members, in no order and some perhaps twice.
func (l *link) scan(ctx context.Context, command scanner, key, match string, visit func(name, value string)) error {
	return l.scanInParts(ctx, command, key, match, visit, func() error { return nil })
}

// scanInParts is scan, and calls endPart after each reply of a few thousand.
func (l *link) scanInParts(
	ctx context.Context, command scanner, key, match string, visit func(name, value string), endPart func() error,
) error {
	for cursor, first := uint64(0), true; first || cursor != 0; first = false {
		reply, err := readFor(ctx, l, func(ctx context.Context, c redis.Cmdable) (*redis.ScanCmd, error) {
			reply := command(c, ctx, key, cursor, match, 2*chunk)
			return reply, reply.Err()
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

// sortedOnce orders what a scan found, and drops what it found twice.
func sortedOnce[T any](items []T, compare func(a, b T) int) []T {
	slices.SortFunc(items, compare)
	return slices.CompactFunc(items, func(a, b T) bool { return compare(a, b) == 0 })
}

func mapped[From, To any](items []From, convert func(From) To) []To {
	converted := make([]To, len(items))
	for i, item := range items {
		converted[i] = convert(item)
	}
	return converted
}

func asText(value string) string { return value }
