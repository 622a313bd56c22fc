package e2e

import (
	"io"
	"net"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/tally/tally/internal/testenv"
)

// relay stands between Tally and Redis, as a network would.
type relay struct {
	url   string
	trips atomic.Int64 // how often Tally has begun to send after hearing back
	gate  sync.RWMutex // lock it to hold back Redis's replies
}

func startRelay(t *testing.T, redis *testenv.Redis, latency time.Duration) *relay {
	t.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { listener.Close() })
	r := &relay{url: "redis://" + listener.Addr().String()}
	go func() {
		for {
			tally, err := listener.Accept()
			if err != nil {
				return
			}
			go r.carry(tally, redis.Addr, latency)
		}
	}()
	return r
}

func (r *relay) carry(tally net.Conn, redisAddr string, latency time.Duration) {
	defer tally.Close()
	redis, err := net.Dial("tcp", redisAddr)
	if err != nil {
		return
	}
	defer redis.Close()
	var waiting atomic.Bool
	go pipe(tally, redis, func() {
		r.gate.RLock()
		defer r.gate.RUnlock()
		waiting.Store(false)
	})
	pipe(redis, tally, func() {
		if !waiting.Swap(true) {
			r.trips.Add(1)
			time.Sleep(latency)
		}
	})
}

// pipe copies until either side closes, and calls before ahead of each write.
func pipe(to io.Writer, from io.Reader, before func()) {
	_, _ = io.Copy(to, io.TeeReader(from, onWrite(before)))
}

type onWrite func()

func (f onWrite) Write(p []byte) (int, error) {
	f()
	return len(p), nil
}
