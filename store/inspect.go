package store

import (
	"context"
	"crypto/rand"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/redis/go-redis/v9"

	"github.com/tally/tally/internal/rules"
)

var rehearsalScript = redis.NewScript("local function play()\n" + lua("record", "guard", "write", "view") + "end\n" + lua("rehearse"))

// Rehearse counts a view with the real script, on a site that is gone again when the script ends.
func (s *Store) Rehearse(ctx context.Context) error {
	stage := newSite(s, "rehearsal."+newEpoch()) // no real site has a dot in its name
	stage.setup.Store(&setup{stamp: stampOf([]string{"", ""}), secret: "rehearsal", ids: newKeyring(rand.Text()), rules: &rules.Rules{}})

	// Write nothing as a user who may not clear it away.
	err := s.link.write(ctx, func(ctx context.Context, c redis.Cmdable) error {
		return c.Del(ctx, stage.keys.counts()).Err()
	})
	if err != nil {
		return err
	}
	written, _, err := stage.send(ctx, rehearsalScript, Views, 0, func(setup *setup) (*write, error) {
		return stage.buildViews(ctx, setup, []View{{Page: Page{Path: "/"}, Visitor: "rehearsal"}})
	})
	if err != nil {
		return err
	}
	if page := written[0].Page; page.Views() != 1 || page.Uniques() != 1 {
		return fmt.Errorf("one view was counted as %q", page)
	}
	return nil
}

// Layout returns the version of the site's keys, which is 0 before its first write, and the version that this Tally writes.
func (s *Site) Layout(ctx context.Context) (stored, known int, err error) {
	values, err := s.fields(ctx, fieldLayout)
	if err != nil {
		return 0, layout, err
	}
	stored, _ = strconv.Atoi(values[0])
	return stored, layout, nil
}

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
	if info := readInfo(ctx, c); info["redis_mode"] != "cluster" && info["server_mode"] != "cluster" { // Redis, Valkey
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
