package store

import (
	"context"
	"strings"
	"sync"

	"github.com/redis/go-redis/v9"
)

// SiteNames lists every site that Redis has, whether this instance is set up for it or not.
// It looks through the keys, since a list of sites could be lost apart from them.
func (s *Store) SiteNames(ctx context.Context) (names []string, err error) {
	var mu sync.Mutex
	search := func(ctx context.Context, node redis.Cmdable) error {
		keys := node.Scan(ctx, 0, siteKeys(s.options.Prefix, "*").counts(), 2*chunk).Iterator()
		for key := range keys.Vals(ctx) {
			name, _, _ := strings.Cut(strings.TrimPrefix(key, s.options.Prefix+":{"), "}")
			if key == siteKeys(s.options.Prefix, name).counts() {
				mu.Lock()
				names = append(names, name)
				mu.Unlock()
			}
		}
		return keys.Err()
	}
	err = s.link.do(ctx, func(ctx context.Context, c redis.Cmdable) error {
		cluster, ok := c.(*redis.ClusterClient)
		if !ok && isClusterNode(readInfo(ctx, c)) { // the client has yet to learn that
			cluster, ok = s.link.client.Load().connector.asCluster().Client().(*redis.ClusterClient)
			defer cluster.Close()
		}
		if !ok {
			return search(ctx, c)
		}
		return cluster.ForEachMaster(ctx, func(ctx context.Context, node *redis.Client) error { return search(ctx, node) })
	})
	return union(names), err
}
