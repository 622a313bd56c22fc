package faults

import (
	"testing"

	"github.com/tally/tally/internal/testenv"
)

func loadOn(t *testing.T, both settings) *load { return newLoad(t, both, both) }

func TestRedisKilledAndRestarted(t *testing.T) {
	redis := testenv.StartRedis(t, "--appendonly", "yes", "--appendfsync", "always")
	l := loadOn(t, atURL(redis.URL()))
	l.around(func() {
		redis.Kill()
		l.awaitRefusals()
		redis.Start()
	})
	l.audit(redis)
}

func TestScriptsFlushed(t *testing.T) {
	redis := testenv.StartRedis(t)
	l := loadOn(t, atURL(redis.URL()))
	l.around(func() {
		for range 5 {
			redis.Do("SCRIPT", "FLUSH")
			l.awaitCounting()
		}
	})
	l.audit(redis)
	for _, in := range l.instances {
		if refused := in.refused.Load(); refused > 0 {
			t.Errorf("%d writes were refused, want none", refused)
		}
	}
}

func TestRedisOutOfMemory(t *testing.T) {
	redis := testenv.StartRedis(t)
	l := loadOn(t, atURL(redis.URL()))
	l.around(func() {
		redis.Do("CONFIG", "SET", "maxmemory", 1)
		l.awaitRefusals()
		redis.Do("CONFIG", "SET", "maxmemory", 0)
	})
	l.audit(redis)
}

func TestSentinelFailover(t *testing.T) {
	sentinel := testenv.StartSentinel(t)
	l := loadOn(t, atURL(sentinel.URL()))
	l.during(l.awaitCounting)
	sentinel.KillMaster() // between loads: Redis itself may lose a write that is not yet replicated
	l.during(l.awaitCounting)
	l.audit(sentinel.Replica)
}

func TestClusterSlotMoved(t *testing.T) {
	cluster := testenv.StartCluster(t)
	l := newLoad(t, atURL(cluster.URL()), atURL(cluster.Nodes[0].URL()))
	l.around(func() {
		// The second instance was given one node, which cannot hold the slot all along.
		for range 2 {
			cluster.MoveSlot(countsKey, l.awaitRounds)
			l.awaitCounting()
		}
	})
	l.audit(cluster.Holder(countsKey))
}
