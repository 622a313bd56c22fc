package store

import (
	"context"
	"slices"
	"strconv"
	"sync"

	"github.com/redis/go-redis/v9"
	"golang.org/x/sync/errgroup"
)

const (
	// chunk is the most members that one command reads.
	chunk = 5000
	// tripSize is the most in one round trip, which holds Redis for about 5 ms.
	tripSize = 3 * chunk
	// tripsAtOnce lets Redis work on one while Tally takes in another.
	tripsAtOnce = 3
	// longTie is how many equal scores in a row make it worth asking where they end.
	longTie = 300
)

// descent reads down some sorted sets in step, in ever longer stretches.
type descent struct {
	link    *link
	cursors []*cursor
	floor   float64 // a set is left at this score
	stretch int     // how many members to read next from each
	read    int     // from all of them, so far
}

// cursor is a place in one set.
type cursor struct {
	key    string
	weight float64
	bit    uint64 // stands for the set in a mask

	rank   int    // of the next member
	last   Ranked // the one before it
	inTie  bool   // the last many had one score
	tieEnd int    // the rank at which that score ends, if it is known
	ended  bool   // the set has no more members
}

// newDescent takes up to 64 sets.
func newDescent(l *link, sets redis.ZStore, floor float64, firstStretch int) *descent {
	d := &descent{link: l, floor: floor, stretch: min(firstStretch, chunk)}
	for i, key := range sets.Keys {
		d.cursors = append(d.cursors, &cursor{key: key, weight: sets.Weights[i], bit: 1 << i})
	}
	return d
}

// open returns the cursors that have more to read.
func (d *descent) open() []*cursor {
	return slices.DeleteFunc(slices.Clone(d.cursors), func(c *cursor) bool {
		return c.ended || (c.rank > 0 && c.last.Score <= d.floor)
	})
}

// next reads one more stretch of each open set. It visits one member at a time, with its weighted score.
func (d *descent) next(ctx context.Context, visit func(from *cursor, path string, score float64)) error {
	open := d.open()
	if err := d.findTieEnds(ctx, open); err != nil {
		return err
	}
	var trips errgroup.Group
	var visiting sync.Mutex
	trips.SetLimit(tripsAtOnce)
	for cursors := range slices.Chunk(open, tripSize/d.stretch) {
		trips.Go(func() error {
			replies, err := readFor(ctx, d.link, func(ctx context.Context, c redis.Cmdable) ([]redis.Cmder, error) {
				pipeline := c.Pipeline()
				for _, cursor := range cursors {
					cursor.ask(ctx, pipeline, d.stretch)
				}
				return pipeline.Exec(ctx)
			})
			if err != nil {
				return err
			}
			visiting.Lock()
			defer visiting.Unlock()
			for i, cursor := range cursors {
				d.read += cursor.take(replies[i], d.stretch, visit)
			}
			return nil
		})
	}
	err := trips.Wait()
	d.stretch = min(4*d.stretch, chunk)
	return err
}

// findTieEnds lets the long tail of a set be read without its scores, which takes half the time.
func (d *descent) findTieEnds(ctx context.Context, cursors []*cursor) error {
	tied := slices.DeleteFunc(slices.Clone(cursors), func(c *cursor) bool { return !c.inTie })
	if len(tied) == 0 {
		return nil
	}
	ends, err := each(ctx, d.link, tied, func(ctx context.Context, p redis.Pipeliner, c *cursor) reply[int64] {
		return p.ZCount(ctx, c.key, strconv.FormatFloat(c.last.Score, 'f', -1, 64), "+inf")
	})
	for i, end := range ends {
		tied[i].inTie, tied[i].tieEnd = false, int(end)
	}
	return err
}

func (c *cursor) ask(ctx context.Context, p redis.Pipeliner, count int) {
	if tied := min(c.tieEnd-c.rank, count); tied > longTie {
		p.ZRevRange(ctx, c.key, int64(c.rank), int64(c.rank+tied-1))
	} else {
		p.ZRevRangeWithScores(ctx, c.key, int64(c.rank), int64(c.rank+count-1))
	}
}

// take moves past the reply to ask, and returns how many members it had.
func (c *cursor) take(reply redis.Cmder, asked int, visit func(*cursor, string, float64)) (count int) {
	switch reply := reply.(type) {
	case *redis.StringSliceCmd:
		for _, path := range reply.Val() {
			c.last.Path = path
			visit(c, path, c.weight*c.last.Score)
		}
		count = len(reply.Val())
		c.ended = count == 0
	case *redis.ZSliceCmd:
		members := reply.Val()
		for _, member := range members {
			c.last = rankedOf(member)
			visit(c, c.last.Path, c.weight*c.last.Score)
		}
		count = len(members)
		c.ended, c.inTie = count < asked, count > longTie && members[count-longTie].Score == c.last.Score
	}
	c.rank += count
	return count
}
