package main

import (
	"context"
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/redis/go-redis/v9"
)

const (
	siteHost   = "blog.example"
	adminToken = "for-the-benchmark-on-loopback"
	bareKey    = "bare"
)

// rig is the servers that one workload runs on.
type rig struct {
	dir         string
	blog        *httptest.Server // TALLY_SITE_URL, so that Tally has no outside host to read
	redis       *redis.Client
	bare, tally *server
	started     []*server
}

// start brings up an empty Redis and both servers. Call close even if it fails.
func (r *rig) start(ctx context.Context) error {
	r.blog = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, req *http.Request) {
		if req.URL.Path != "/" && !strings.HasPrefix(req.URL.Path, "/posts/article-") {
			w.WriteHeader(http.StatusNotFound)
		}
		fmt.Fprintf(w, "<!doctype html><title>Page %x</title>", req.URL.Path)
	}))
	store, err := r.launch(ctx, func(port string) *exec.Cmd {
		return exec.Command("redis-server", "--bind", loopback, "--port", port, "--save", "",
			"--slowlog-log-slower-than", "1000", "--slowlog-max-len", "10000")
	})
	if err != nil {
		return err
	}
	r.redis = redis.NewClient(&redis.Options{Addr: store.addr})
	r.bare, err = r.launch(ctx, func(port string) *exec.Cmd {
		return exec.Command(filepath.Join(r.dir, "bare"), "-listen", net.JoinHostPort(loopback, port),
			"-redis", store.addr, "-pool", strconv.Itoa(connections), "-key", bareKey)
	})
	if err != nil {
		return err
	}
	return r.startTally(ctx)
}

// startTally runs Tally with its default guards and limits, and nothing from the caller's environment.
func (r *rig) startTally(ctx context.Context) (err error) {
	r.tally, err = r.launch(ctx, func(port string) *exec.Cmd {
		cmd := exec.Command(filepath.Join(r.dir, "tally"), "serve")
		cmd.Env = []string{
			"TALLY_BIND=" + loopback,
			"PORT=" + port,
			"REDIS_URL=redis://" + r.redis.Options().Addr,
			"TALLY_HOSTS=" + siteHost,
			"TALLY_SITE_URL=" + r.blog.URL,
			"TALLY_ADMIN_TOKEN=" + adminToken,
			"TALLY_TRUSTED_PROXIES=" + loopback,
		}
		return cmd
	})
	return err
}

func (r *rig) launch(ctx context.Context, command func(port string) *exec.Cmd) (*server, error) {
	s, err := startServer(ctx, r.dir, command)
	if err == nil {
		r.started = append(r.started, s)
	}
	return s, err
}

func (r *rig) close() {
	if r.redis != nil {
		r.redis.Close()
	}
	for _, s := range r.started {
		s.kill()
	}
	r.blog.Close()
}

// commands is how many commands Redis has run so far, those inside scripts too.
func (r *rig) commands(ctx context.Context) (int, error) {
	info, err := r.redis.InfoMap(ctx, "stats").Result()
	if err != nil {
		return 0, err
	}
	return strconv.Atoi(info["Stats"]["total_commands_processed"])
}
