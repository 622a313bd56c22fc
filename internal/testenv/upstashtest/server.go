// Package upstashtest is a stand-in for Upstash's REST API, in front of a real Redis.
package upstashtest

import (
	"crypto/rand"
	"encoding/json"
	"errors"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"
)

const maxRequest = 10 << 20

// Server is a database's REST endpoint.
type Server struct {
	URL   string
	Token string

	redisAddr string
	idle      chan net.Conn
	requests  atomic.Int64
	failure   atomic.Value
	hides     atomic.Bool
}

// New returns a handler for the Redis at redisAddr, which keeps up to idle connections to it open.
func New(redisAddr string, idle int) *Server {
	return &Server{Token: rand.Text(), redisAddr: redisAddr, idle: make(chan net.Conn, idle)}
}

// Start serves the Redis at redisAddr on loopback until the test ends.
// While that cannot be reached, the answer is a 502 that is not JSON.
func Start(t testing.TB, redisAddr string) *Server {
	t.Helper()
	s := New(redisAddr, 0) // so that a fault that a test has ended leaves no trace here
	server := httptest.NewServer(s)
	t.Cleanup(func() {
		server.CloseClientConnections() // ends requests that wait for a hung Redis
		server.Close()
	})
	s.URL = server.URL
	return s
}

// FailWith refuses all but PING with a message, as a spent quota does. An empty message ends that.
func (s *Server) FailWith(message string) { s.failure.Store(message) }

// HideHyperLogLogs makes MGET find none, since Upstash does not promise to keep them as strings.
func (s *Server) HideHyperLogLogs() { s.hides.Store(true) }

// Requests counts the HTTP requests so far, refused ones too.
func (s *Server) Requests() int { return int(s.requests.Load()) }

func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("Upstash-Sync-Token", strconv.FormatInt(s.requests.Add(1), 16))
	if r.Header.Get("Authorization") != "Bearer "+s.Token {
		refuse(w, http.StatusUnauthorized, "Unauthorized")
		return
	}
	if r.Method != http.MethodPost {
		refuse(w, http.StatusMethodNotAllowed, "ERR method not allowed")
		return
	}
	format, err := formatOf(r)
	if err != nil {
		refuse(w, http.StatusBadRequest, err.Error())
		return
	}
	body, err := io.ReadAll(http.MaxBytesReader(w, r.Body, maxRequest))
	if err != nil {
		refuse(w, http.StatusBadRequest, "ERR max request size exceeded")
		return
	}
	commands, err := parse(r.URL.Path, body)
	if err != nil {
		refuse(w, http.StatusBadRequest, err.Error())
		return
	}
	if failure, _ := s.failure.Load().(string); failure != "" && slices.ContainsFunc(commands, billed) {
		refuse(w, http.StatusBadRequest, failure)
		return
	}

	for _, command := range commands {
		for i, key := range command {
			if s.hides.Load() && strings.EqualFold(command[0], "MGET") && strings.Contains(key, ":visitors") {
				command[i] += ":hidden"
			}
		}
	}

	run := s.pipeline
	if r.URL.Path == "/multi-exec" {
		run = s.transaction
	}
	replies, err := run(r.Context(), commands)
	if discarded, ok := errors.AsType[discardedError](err); ok {
		refuse(w, http.StatusBadRequest, string(discarded))
	} else if err != nil {
		http.Error(w, "<html><h1>502 Bad Gateway</h1></html>", http.StatusBadGateway)
	} else {
		format.write(w, replies, r.URL.Path == "/")
	}
}

func billed(command []string) bool { return !strings.EqualFold(command[0], "PING") }

func refuse(w http.ResponseWriter, status int, message string) {
	writeJSON(w, status, map[string]any{"error": message})
}

// writeJSON replaces bytes that are not UTF-8, as Upstash does.
func writeJSON(w http.ResponseWriter, status int, body any) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(body) // the client may be gone
}
