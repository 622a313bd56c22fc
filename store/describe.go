package store

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/maypok86/otter/v2"
	"github.com/redis/go-redis/v9"

	"github.com/tally/tally/store/conn"
	"github.com/tally/tally/store/record"
)

const (
	// describedFor is how long a ranking reuses a title from memory, and so how late it may see one that another instance read.
	describedFor     = 10 * time.Minute
	descriptionBytes = 2 << 20
)

// descriptionCache holds what rankings show of pages, apart from their scores.
type descriptionCache = otter.Cache[cacheKey, description]

type description struct {
	naming  record.Record
	title   Title
	expires time.Time
}

func newDescriptionCache() *descriptionCache {
	return otter.Must(&otter.Options[cacheKey, description]{
		MaximumWeight: descriptionBytes,
		Weigher: func(key cacheKey, d description) uint32 {
			return uint32(250 + len(key.field) + len(d.title.Text) + len(d.title.Link))
		},
	})
}

// describeFromMemory fills in the pages' titles and how they were named. If it has to read one, it reads them all, at the same cost.
func (n *Numbers) describeFromMemory(ctx context.Context, state *siteState, pages []Ranked) error {
	cache, now, isComplete := n.store.descriptions, n.store.options.Now(), true
	for i, page := range pages {
		known, ok := cache.GetIfPresent(cacheKey{state, page.Path})
		pages[i].Record, pages[i].Title, isComplete = known.naming, known.title, isComplete && ok && now.Before(known.expires)
	}
	if isComplete {
		return nil
	}
	if err := n.describe(ctx, pages); err != nil {
		return err
	}
	for i, page := range pages {
		pages[i].Record = page.Record.Naming()
		cache.Set(cacheKey{state, strings.Clone(page.Path)}, description{pages[i].Record, page.Title, now.Add(describedFor)})
	}
	return nil
}

// Describe returns any number of pages with their records and titles.
func (n *Numbers) Describe(ctx context.Context, paths []string) ([]Ranked, error) {
	pages := mapped(paths, func(path string) Ranked { return Ranked{Path: path} })
	return pages, n.describe(ctx, pages)
}

func (n *Numbers) describe(ctx context.Context, pages []Ranked) error {
	hashes := []string{n.keys.counts(), n.keys.titles()}
	for pages := range slices.Chunk(pages, conn.Chunk) {
		replies, err := conn.GetEach(ctx, n.redis, hashes, func(ctx context.Context, r redis.Cmdable, key string) conn.Reply[[]any] {
			return r.HMGet(ctx, key, PathsOf(pages)...)
		})
		if err != nil {
			return err
		}
		records, titles := conn.Texts(replies[0]), conn.Texts(replies[1])
		for i := range pages {
			pages[i].Record, pages[i].Title = record.Record(records[i]), decodeTitle(titles[i])
		}
	}
	return nil
}
