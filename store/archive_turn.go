package store

import (
	"context"
	"time"

	"github.com/redis/go-redis/v9"
)

// TakeArchiveTurn reports whether this is the first instance in a period to ask to sync the site's archive.
func (n *Numbers) TakeArchiveTurn(ctx context.Context, period time.Duration) (taken bool, err error) {
	err = n.redis.Write(ctx, func(ctx context.Context, c redis.Cmdable) (err error) {
		taken, err = c.SetNX(ctx, n.keys.archiveTurn(), "1", period).Result()
		return err
	})
	return taken, err
}
