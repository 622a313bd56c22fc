package store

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
func (s *Store) Servers(ctx context.Context) []Server {
	ctx, cancel := context.WithTimeout(ctx, 2*Timeout)
	defer cancel()
	c := s.link.client.Load()
	if info := readInfo(ctx, c); !isClusterNode(info) {
		return []Server{describeServer(ctx, c, info, "")}
	}

	// The store's own client may not have learnt yet that its server is one of several.
	cluster := c.connector.asCluster().Client().(*redis.ClusterClient)
	defer cluster.Close()
	var mu sync.Mutex
	var servers []Server
	err := cluster.ForEachMaster(ctx, func(ctx context.Context, node *redis.Client) error {
		server := describeServer(ctx, node, readInfo(ctx, node), node.Options().Addr)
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
