package conn

import (
	"context"
	"slices"
	"strings"
	"sync"

	"github.com/redis/go-redis/v9"
)

// Persistence is how a server keeps its data through a restart.
type Persistence int

// The kinds of persistence.
const (
	PersistenceUnseen Persistence = iota
	NoPersistence
	Snapshots
	AppendOnly
)

// Server is what one server tells of itself. What it withholds is left at zero.
type Server struct {
	Node        string // the address, in a cluster
	Eviction    string // maxmemory-policy
	Persistence Persistence
}

// Servers describes the server, or each master of a cluster.
// A refusal is no failure of Redis, so it is neither returned nor logged.
func (c *Client) Servers(ctx context.Context) (servers []Server) {
	ctx, cancel := context.WithTimeout(ctx, 2*Timeout)
	defer cancel()
	var mu sync.Mutex
	err := c.eachMaster(ctx, c.pool.Load().UniversalClient, func(ctx context.Context, node redis.Cmdable, address string) error {
		server := describeServer(ctx, node, readInfo(ctx, node), address)
		mu.Lock()
		defer mu.Unlock()
		servers = append(servers, server)
		return nil
	})
	if err != nil {
		return []Server{{}}
	}
	slices.SortFunc(servers, func(a, b Server) int { return strings.Compare(a.Node, b.Node) })
	return servers
}

// Keys lists the keys that match a pattern, on every server. Some may come twice.
func (c *Client) Keys(ctx context.Context, pattern string) (keys []string, err error) {
	var mu sync.Mutex
	err = c.Read(ctx, func(ctx context.Context, r redis.Cmdable) error {
		return c.eachMaster(ctx, r, func(ctx context.Context, node redis.Cmdable, _ string) error {
			scan := node.Scan(ctx, 0, pattern, 2*Chunk).Iterator()
			found := slices.Collect(scan.Vals(ctx))
			mu.Lock()
			defer mu.Unlock()
			keys = append(keys, found...)
			return scan.Err()
		})
	})
	return keys, err
}

// eachMaster visits the server or, side by side and with their addresses, each master of a cluster.
func (c *Client) eachMaster(ctx context.Context, r redis.Cmdable, visit func(context.Context, redis.Cmdable, string) error) error {
	if !isClusterNode(readInfo(ctx, r)) {
		return visit(ctx, r, "")
	}
	// The pool may not have learnt yet that its server is one of several.
	cluster := c.pool.Load().connector.asCluster().Client().(*redis.ClusterClient)
	defer cluster.Close()
	return cluster.ForEachMaster(ctx, func(ctx context.Context, node *redis.Client) error { return visit(ctx, node, node.Options().Addr) })
}

func isClusterNode(info map[string]string) bool {
	return info["redis_mode"] == "cluster" || info["server_mode"] == "cluster" // Redis, Valkey
}

func readInfo(ctx context.Context, c redis.Cmdable) map[string]string {
	info := map[string]string{}
	for line := range strings.Lines(c.Info(ctx).Val()) {
		name, value, _ := strings.Cut(strings.TrimSpace(line), ":")
		info[name] = value
	}
	return info
}

// describeServer prefers INFO, because many hosts refuse CONFIG.
func describeServer(ctx context.Context, c redis.Cmdable, info map[string]string, node string) Server {
	server := Server{Node: node}
	if info["upstash_version"] != "" {
		return server // its engine is not Redis, and is not set up by these fields
	}
	server.Eviction = info["maxmemory_policy"]
	switch info["aof_enabled"] {
	case "1":
		server.Persistence = AppendOnly
	case "0":
		if schedule, told := c.ConfigGet(ctx, "save").Val()["save"]; schedule != "" {
			server.Persistence = Snapshots
		} else if told {
			server.Persistence = NoPersistence
		}
	}
	return server
}
