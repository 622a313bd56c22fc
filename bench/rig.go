package main

import (
	"bytes"
	"context"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/redis/go-redis/v9"

	"github.com/tally/tally/store"
	"github.com/tally/tally/store/conn"
)

const (
	siteHost   = "blog.example"
	adminToken = "for-the-benchmark-on-loopback"
	siteKeys   = "tally:{default}:"
	bareKey    = "bare"
)

// rig is the servers that one measurement runs on.
type rig struct {
	plan
	folder      string           // the working directory of its programs
	blog        *httptest.Server // TALLY_SITE_URL, so that Tally has no outside host to read
	redis       *redis.Client
	storage     []string // the settings that tell Tally where its numbers are
	bare, tally *server
	started     []*server

	paths   []string // the pages that were seeded
	readers int      // how many wrk has made up so far
	want    totals   // what the requests so far add up to
}

// withRig runs work on an empty Redis and both servers.
func withRig(ctx context.Context, p plan, work func(*rig) error) (err error) {
	r := &rig{plan: p, blog: httptest.NewServer(http.HandlerFunc(serveBlog))}
	defer r.close()
	if r.folder, err = os.MkdirTemp(p.dir, "rig"); err != nil {
		return err
	}
	database, err := r.launch(ctx, func(port string) *exec.Cmd {
		return exec.Command("redis-server", "--bind", loopback, "--port", port, "--save", "",
			"--slowlog-log-slower-than", "1000", "--slowlog-max-len", "10000")
	})
	if err != nil {
		return err
	}
	r.redis = redis.NewClient(&redis.Options{Addr: database.addr})
	defer r.redis.Close()
	if err := r.connect(ctx, database.addr); err != nil {
		return err
	}
	return work(r)
}

func serveBlog(w http.ResponseWriter, req *http.Request) {
	if req.URL.Path != "/" && !strings.HasPrefix(req.URL.Path, "/posts/article-") {
		w.WriteHeader(http.StatusNotFound)
	}
	fmt.Fprintf(w, "<!doctype html><title>Page %x</title>", req.URL.Path)
}

// connect starts both servers on the Redis at an address.
func (r *rig) connect(ctx context.Context, redisAddr string) (err error) {
	r.bare, err = r.launch(ctx, func(port string) *exec.Cmd {
		return exec.Command(filepath.Join(r.dir, "bare"), "-listen", net.JoinHostPort(loopback, port),
			"-redis", redisAddr, "-pool", strconv.Itoa(connections), "-key", bareKey)
	})
	if err != nil {
		return err
	}
	r.storage = []string{"REDIS_URL=redis://" + redisAddr}
	return r.restartTally(ctx, "serve")
}

// restartTally kills the instance, if there is one, and starts another.
func (r *rig) restartTally(ctx context.Context, subcommand string) error {
	if r.tally != nil {
		r.tally.kill()
	}
	metricsPort, err := freePort()
	if err != nil {
		return err
	}
	r.tally, err = r.launch(ctx, func(port string) *exec.Cmd {
		cmd := r.command(ctx, subcommand)
		if cmd.Env = append(cmd.Env, "PORT="+port); !r.plain {
			cmd.Env = append(cmd.Env, "TALLY_METRICS_PORT="+metricsPort)
		}
		return cmd
	})
	return err
}

// command is Tally with its default guards and limits, and nothing from the caller's environment.
func (r *rig) command(ctx context.Context, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, filepath.Join(r.dir, "tally"), args...)
	cmd.Dir, cmd.Env = r.folder, slices.Concat(r.storage, []string{
		"TALLY_BIND=" + loopback,
		"TALLY_HOSTS=" + siteHost,
		"TALLY_SITE_URL=" + r.blog.URL,
		"TALLY_ADMIN_TOKEN=" + adminToken,
		"TALLY_TRUSTED_PROXIES=" + loopback,
	})
	if !r.plain {
		cmd.Env = append(cmd.Env, "TALLY_ARCHIVE_URL=sqlite:archive.db")
	}
	return cmd
}

// runCommand runs one of the owner's commands to its end.
func (r *rig) runCommand(ctx context.Context, args ...string) error {
	if output, err := r.command(ctx, args...).CombinedOutput(); err != nil {
		return fmt.Errorf("tally %s: %w\n%s", args[0], err, bytes.TrimSpace(output))
	}
	return nil
}

// openStore reaches Tally's numbers from this process.
func (r *rig) openStore(options store.Options) (*store.Store, error) {
	connector, err := conn.ToURL("redis://" + r.redis.Options().Addr)
	if err != nil {
		return nil, err
	}
	options.Prefix, options.Timezone, options.Log = "tally", time.UTC, slog.Default()
	return store.New(connector, options), nil
}

func (r *rig) launch(ctx context.Context, command func(port string) *exec.Cmd) (*server, error) {
	s, err := startServer(ctx, r.folder, command)
	if err == nil {
		r.started = append(r.started, s)
	}
	return s, err
}

func (r *rig) close() {
	for _, s := range r.started {
		s.kill()
	}
	r.blog.Close()
}
