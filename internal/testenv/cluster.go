package testenv

import (
	"context"
	"slices"
	"strconv"
	"testing"
)

// Cluster is a Redis Cluster of three masters.
type Cluster struct{ Nodes []*Redis }

// StartCluster returns once every node serves its third of the slots.
func StartCluster(t testing.TB) *Cluster {
	t.Helper()
	const nodes, slots = 3, 16384
	c := &Cluster{}
	for i := range nodes {
		bus := strconv.Itoa(FreePort(t))
		node := StartRedis(t, "--cluster-enabled", "yes", "--cluster-port", bus)
		node.Do("CLUSTER", "SET-CONFIG-EPOCH", i+1)
		node.Do("CLUSTER", "ADDSLOTSRANGE", i*slots/nodes, (i+1)*slots/nodes-1)
		for _, earlier := range c.Nodes {
			earlier.Do("CLUSTER", "MEET", "127.0.0.1", node.port(), bus)
		}
		c.Nodes = append(c.Nodes, node)
	}
	for _, node := range c.Nodes {
		node.await("cluster_state:ok", "CLUSTER", "INFO")
	}
	return c
}

// URL is the value for REDIS_URL that names every node.
func (c *Cluster) URL() string {
	return c.Nodes[0].URL() + "?addr=" + c.Nodes[1].Addr + "&addr=" + c.Nodes[2].Addr
}

// Holder returns the node that has a key, which must exist.
func (c *Cluster) Holder(key string) *Redis {
	return c.Nodes[slices.IndexFunc(c.Nodes, func(node *Redis) bool {
		return node.Client.Exists(context.Background(), key).Val() == 1
	})]
}

// MoveSlot hands a key's slot to the next node, a few keys at a time, as resharding does.
// It calls midway when the first of them have moved.
func (c *Cluster) MoveSlot(key string, midway func()) {
	from := c.Holder(key)
	to := c.Nodes[(slices.Index(c.Nodes, from)+1)%len(c.Nodes)]
	slot, toID := from.Do("CLUSTER", "KEYSLOT", key).Val(), to.Do("CLUSTER", "MYID").Val()
	moveSome := func() bool {
		keys := from.Do("CLUSTER", "GETKEYSINSLOT", slot, 10).Val().([]any)
		if len(keys) > 0 {
			from.Do(append([]any{"MIGRATE", "127.0.0.1", to.port(), "", 0, 5000, "KEYS"}, keys...)...)
		}
		return len(keys) > 0
	}

	to.Do("CLUSTER", "SETSLOT", slot, "IMPORTING", from.Do("CLUSTER", "MYID").Val())
	from.Do("CLUSTER", "SETSLOT", slot, "MIGRATING", toID)
	more := moveSome()
	midway()
	for more {
		more = moveSome()
	}
	for _, node := range []*Redis{to, from} {
		node.Do("CLUSTER", "SETSLOT", slot, "NODE", toID)
	}
}
