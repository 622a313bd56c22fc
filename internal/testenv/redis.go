package testenv

import (
	"context"
	"fmt"
	"net"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/redis/go-redis/v9"
)

// Redis is a redis-server that lives as long as its test.
type Redis struct {
	Addr   string
	Client *redis.Client // for looking at the keys

	t       testing.TB
	command []string
	process *exec.Cmd
}

// StartRedis starts an empty server. The arguments are added to its command line.
func StartRedis(t testing.TB, args ...string) *Redis {
	t.Helper()
	port := strconv.Itoa(FreePort(t))
	r := &Redis{
		Addr: net.JoinHostPort("127.0.0.1", port),
		t:    t,
		command: append([]string{
			Program(t, "redis-server"), "--bind", "127.0.0.1", "--port", port, "--dir", t.TempDir(), "--save", "",
		}, args...),
	}
	r.Client = redis.NewClient(&redis.Options{Addr: r.Addr, Protocol: 2, DisableIdentity: true})
	t.Cleanup(func() {
		r.Client.Close()
		r.Kill()
	})
	r.Start()
	return r
}

// URL is the value for REDIS_URL.
func (r *Redis) URL() string { return "redis://" + r.Addr }

// Start brings a killed server back, on the same port and folder.
func (r *Redis) Start() {
	r.t.Helper()
	r.process = exec.Command(r.command[0], r.command[1:]...)
	if err := r.process.Start(); err != nil {
		r.t.Fatal(err)
	}
	Eventually(r.t, "redis-server to listen", func() bool {
		conn, err := net.Dial("tcp", r.Addr)
		return err == nil && conn.Close() == nil
	})
}

// Kill ends the server with no chance to save.
func (r *Redis) Kill() {
	_ = r.process.Process.Kill() // it may be dead already
	_ = r.process.Wait()
}

// Signal sends the server a signal: SIGSTOP hangs it and SIGCONT wakes it.
func (r *Redis) Signal(signal os.Signal) {
	r.t.Helper()
	if err := r.process.Process.Signal(signal); err != nil {
		r.t.Fatal(err)
	}
}

// Commands is how often each command was called, inside scripts too.
type Commands map[string]int

// Total is what Upstash would bill.
func (c Commands) Total() (total int) {
	for _, calls := range c {
		total += calls
	}
	return total
}

// CommandsDuring counts the commands that work causes, leaving out those that Upstash gives away.
func (r *Redis) CommandsDuring(work func()) Commands {
	r.t.Helper()
	ctx := context.Background()
	if err := r.Client.ConfigResetStat(ctx).Err(); err != nil {
		r.t.Fatal(err)
	}
	work()
	info, err := r.Client.InfoMap(ctx, "commandstats").Result()
	if err != nil {
		r.t.Fatal(err)
	}
	commands := Commands{}
	for stat, value := range info["Commandstats"] {
		name := strings.TrimPrefix(stat, "cmdstat_")
		switch family, _, _ := strings.Cut(name, "|"); family {
		case "auth", "hello", "ping", "info", "config", "select":
			continue
		}
		var calls int
		if _, err := fmt.Sscanf(value, "calls=%d", &calls); err != nil {
			r.t.Fatal(err)
		}
		commands[name] = calls
	}
	return commands
}

// Eventually waits for something outside the test's control, such as another process.
func Eventually(t testing.TB, what string, done func() bool) {
	t.Helper()
	for deadline := time.Now().Add(30 * time.Second); !done(); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("gave up waiting for %s", what)
		}
	}
}
