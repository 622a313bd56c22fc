package store

import (
	"context"
	"sync"
	"time"

	"github.com/maypok86/otter/v2"
	"golang.org/x/sync/singleflight"

	"github.com/tally/tally/store/conn"
)

// sumBytes is room for four rankings of 100,000 pages.
const sumBytes = 24 << 20

// sumCache holds whole rankings, one edition of each.
type sumCache struct {
	sums    *otter.Cache[string, cachedSum]
	loading singleflight.Group
	large   sync.Mutex // one large sum is made at a time, which bounds their memory
}

type cachedSum struct {
	pages   []scored
	edition string
	expires time.Time
}

func newSumCache() *sumCache {
	return &sumCache{sums: otter.Must(&otter.Options[string, cachedSum]{
		MaximumWeight: sumBytes,
		Weigher: func(name string, sum cachedSum) uint32 {
			const pageOverhead = 32
			bytes := 200 + len(name)
			for _, page := range sum.pages {
				bytes += pageOverhead + len(page.path)
			}
			return uint32(bytes)
		},
	})}
}

// get returns a ranking from memory, or loads it once for all who ask meanwhile.
// A load outlasts a reader who cannot wait for it, and serves the next one.
func (c *sumCache) get(
	ctx context.Context, name, edition string, now time.Time, life time.Duration, load func(context.Context) ([]scored, error),
) ([]scored, error) {
	if sum, ok := c.sums.GetIfPresent(name); ok && sum.edition == edition && now.Before(sum.expires) {
		return sum.pages, nil
	}
	for {
		// There is one load of a name at a time. If that is of another edition, this one follows it.
		loaded := c.loading.DoChan(name, func() (any, error) {
			pages, err := load(context.WithoutCancel(ctx))
			sum := cachedSum{pages, edition, now.Add(life)}
			if err == nil {
				c.sums.Set(name, sum)
			}
			return sum, err
		})
		select {
		case result := <-loaded:
			if sum := result.Val.(cachedSum); result.Err != nil || sum.edition == edition {
				return sum.pages, result.Err
			}
		case <-ctx.Done():
			return nil, conn.Unavailable(ctx.Err())
		}
	}
}
