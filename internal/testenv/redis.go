package testenv

import (
	"context"
	"fmt"
	"net"
	"net/url"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/redis/go-redis/v9"
)

// Redis is a server that lives as long as its test.
type Redis struct {
	Addr   string
	Client *redis.Client // for looking at the keys

	t       testing.TB
	url     url.URL
	command []string
	process *exec.Cmd
}

// StartRedis starts an empty redis-server. The arguments are added to its command line.
func StartRedis(t testing.TB, args ...string) *Redis {
	t.Helper()
	return startServer(t, []string{Program(t, "redis-server")}, url.URL{Scheme: "redis"}, args...)
}

// StartValkey starts an empty valkey-server.
func StartValkey(t testing.TB) *Redis {
	t.Helper()
	return startServer(t, []string{Program(t, "valkey-server")}, url.URL{Scheme: "redis"})
}

// StartRedisWithUser starts a server whose only user is no administrator, and may touch only Tally's keys.
func StartRedisWithUser(t testing.TB) *Redis {
	t.Helper()
	return startServer(t, []string{Program(t, "redis-server")}, url.URL{Scheme: "redis", User: url.UserPassword("blog", password)},
		"--user", "default", "off",
		"--user", "blog", "on", ">"+password, "~tally*", "~rate:tally*", "+@all", "-@admin")
}

// password has characters that a URL must escape.
const password = "p@ss/w:rd"

// startServer gives address a free port, and starts a server there.
func startServer(t testing.TB, program []string, address url.URL, args ...string) *Redis {
	t.Helper()
	port := strconv.Itoa(FreePort(t))
	address.Host = net.JoinHostPort("127.0.0.1", port)
	options, err := redis.ParseURL(address.String())
	if err != nil {
		t.Fatal(err)
	}
	options.Protocol, options.DisableIdentity = 2, true
	ports := []string{"--port", port}
	if options.TLSConfig != nil {
		options.TLSConfig.RootCAs = Roots()
		ports = []string{"--port", "0", "--tls-port", port}
	}
	r := &Redis{
		Addr: address.Host, Client: redis.NewClient(options), t: t, url: address,
		command: slices.Concat(program, ports, []string{"--bind", "127.0.0.1", "--dir", t.TempDir(), "--save", ""}, args),
	}
	t.Cleanup(func() {
		r.Client.Close()
		r.Kill()
	})
	r.Start()
	return r
}

// URL is the value for REDIS_URL.
func (r *Redis) URL() string { return r.url.String() }

// Do runs a command that must succeed.
func (r *Redis) Do(args ...any) *redis.Cmd {
	r.t.Helper()
	reply := r.Client.Do(context.Background(), args...)
	if reply.Err() != nil {
		r.t.Fatal(reply)
	}
	return reply
}

// Replay runs commands, one to a line, whose arguments are quoted as redis-cli prints them.
func (r *Redis) Replay(commands string) {
	r.t.Helper()
	for line := range strings.Lines(commands) {
		name, rest, _ := strings.Cut(line, " ")
		command := []any{name}
		for rest = strings.TrimSpace(rest); rest != ""; {
			quoted, err := strconv.QuotedPrefix(rest)
			if err != nil {
				r.t.Fatalf("%s: %v", line, err)
			}
			word, _ := strconv.Unquote(quoted)
			command, rest = append(command, word), strings.TrimSpace(rest[len(quoted):])
		}
		r.Do(command...)
	}
}

// await waits until the reply to a command holds some text.
func (r *Redis) await(text string, command ...any) {
	r.t.Helper()
	Eventually(r.t, fmt.Sprint(command, " to say ", text), func() bool {
		return strings.Contains(fmt.Sprint(r.Do(command...).Val()), text)
	})
}

func (r *Redis) port() string { return r.url.Port() }

// Start brings a killed server back, on the same port and folder.
func (r *Redis) Start() {
	r.t.Helper()
	r.process = exec.Command(r.command[0], r.command[1:]...)
	endWithTests(r.process)
	if err := r.process.Start(); err != nil {
		r.t.Fatal(err)
	}
	Eventually(r.t, r.command[0]+" to listen", func() bool {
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
