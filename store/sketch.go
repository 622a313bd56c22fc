package store

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/redis/go-redis/v9"

	"github.com/tally/tally/store/conn"
)

// sketchChunk is small because a HyperLogLog may take 12 KB.
const sketchChunk = 200

// oneVisitor is a HyperLogLog with one element, as Redis stores it.
const oneVisitor = "HYLL\x01\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x80\x71\xa6\x84\x4e\x57"

// Sketches returns the pages' HyperLogLogs as Redis stores them, and nil where there is none or the server hides it.
func (n *Numbers) Sketches(ctx context.Context, paths []string) ([][]byte, error) {
	var sketches [][]byte
	for keys := range slices.Chunk(mapped(paths, n.keys.visitors), sketchChunk) {
		reply, err := conn.Get(ctx, n.redis, func(ctx context.Context, r redis.Cmdable) conn.Reply[[]any] { return r.MGet(ctx, keys...) })
		if err != nil {
			return nil, err
		}
		for _, value := range conn.Texts(reply) {
			if sketches = append(sketches, nil); strings.HasPrefix(value, "HYLL") {
				sketches[len(sketches)-1] = []byte(value)
			}
		}
	}
	return sketches, nil
}

// MovesSketches tries whether the server takes a HyperLogLog as bytes. Upstash does not promise to, and REST cannot carry them.
func (s *Store) MovesSketches(ctx context.Context) (moves bool, err error) {
	key := siteKeys(s.options.Prefix, "probe."+s.instance).scratch()
	err = s.redis.Write(ctx, func(ctx context.Context, r redis.Cmdable) error {
		defer r.Del(ctx, key)
		var count int64
		err := r.Set(ctx, key, oneVisitor, time.Minute).Err()
		if err == nil {
			count, err = r.PFCount(ctx, key).Result()
		}
		if moves = count == 1; err != nil && conn.IsRefusal(err) {
			return nil // the refusal is the answer
		}
		return err
	})
	return moves, err
}
