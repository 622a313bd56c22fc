package testenv

import (
	"fmt"
	"net/url"
	"testing"
)

// Sentinel is a master, its replica, and one sentinel that watches them.
type Sentinel struct {
	Master, Replica *Redis // as they were at the start
	watcher         *Redis
}

const masterName = "blog"

// StartSentinel returns once the sentinel could promote the replica.
func StartSentinel(t testing.TB) *Sentinel {
	t.Helper()
	s := &Sentinel{Master: StartRedis(t, "--repl-diskless-sync-delay", "0")}
	s.Replica = StartRedis(t, "--replicaof", "127.0.0.1", s.Master.port())
	s.Replica.await("master_link_status:up", "INFO", "replication")

	config := writeFile(t, "sentinel.conf", fmt.Appendf(nil, "sentinel monitor %s 127.0.0.1 %s 1\n", masterName, s.Master.port()))
	s.watcher = startServer(t, []string{Program(t, "redis-server"), config, "--sentinel"}, url.URL{Scheme: "redis"})
	s.watcher.await("master-link-status ok", "SENTINEL", "REPLICAS", masterName)
	return s
}

// URL is the value for REDIS_URL.
func (s *Sentinel) URL() string { return s.watcher.URL() + "?master_name=" + masterName }

// KillMaster sets off a failover. It lets the replica catch up first, because Redis
// acknowledges a write before it is replicated.
func (s *Sentinel) KillMaster() {
	s.Master.Do("SET", "replicated", "yes")
	s.Replica.await("1", "EXISTS", "replicated")
	s.Master.Kill()
	// Any earlier, and a busy machine could pass for a dead master.
	s.watcher.Do("SENTINEL", "SET", masterName, "down-after-milliseconds", 1000)
}
