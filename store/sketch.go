package store

import (
	"context"
	"strings"
	"time"

	"github.com/redis/go-redis/v9"
)

// sketchChunk is small because a HyperLogLog may take 12 KB.
const sketchChunk = 200

// oneVisitor is a HyperLogLog with one element, as Redis stores it.
const oneVisitor = "HYLL\x01\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x80\x71\xa6\x84\x4e\x57"

// Sketches returns the pages' HyperLogLogs as Redis stores them, and nil where there is none or the server hides it.
func (s *Site) Sketches(ctx context.Context, paths []string) ([][]byte, error) {
	keys := mapped(paths, s.keys.visitors)
	return inChunks(ctx, s.store.link, keys, sketchChunk, func(ctx context.Context, c redis.Cmdable, keys []string) ([][]byte, error) {
		reply, err := c.MGet(ctx, keys...).Result()
		return mapped(texts(reply), func(value string) []byte {
			if !strings.HasPrefix(value, "HYLL") {
				return nil
			}
			return []byte(value)
		}), err
	})
}

// MovesSketches tries whether the server takes a HyperLogLog as bytes. Upstash does not promise to, and REST cannot carry them.
func (s *Store) MovesSketches(ctx context.Context) (bool, error) {
	key := siteKeys(s.options.Prefix, "probe."+s.instance).scratch()
	return writeFor(ctx, s.link, func(ctx context.Context, c redis.Cmdable) (bool, error) {
		defer c.Del(ctx, key)
		err := c.Set(ctx, key, oneVisitor, time.Minute).Err()
		if err == nil {
			var count int64
			if count, err = c.PFCount(ctx, key).Result(); err == nil {
				return count == 1, nil
			}
		}
		if causeOf(err) == unexpected {
			return false, nil // the refusal is the answer
		}
		return false, err
	})
}
