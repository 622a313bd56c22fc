package upstash

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"
)

const (
	token = "AX3secret="
	one   = `[{"result":1}]`
)

func serve(t *testing.T, handler http.HandlerFunc) *httptest.Server {
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	return server
}

// hang keeps a request unanswered until its client leaves.
func hang(r *http.Request) {
	_, _ = io.Copy(io.Discard, r.Body)
	<-r.Context().Done()
}

func TestBrokenReplyIsAConnectionErrorAndNothingIsResent(t *testing.T) {
	t.Parallel()
	for name, answer := range map[string]http.HandlerFunc{
		"proxy's page": func(w http.ResponseWriter, _ *http.Request) {
			http.Error(w, "<h1>Bad Gateway</h1>", http.StatusBadGateway)
		},
		"redirect":  func(w http.ResponseWriter, r *http.Request) { http.Redirect(w, r, "/other", http.StatusSeeOther) },
		"short":     func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, "[]") },
		"oversized": func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, one, strings.Repeat(" ", maxReply)) },
		"dropped":   func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) },
		"truncated": func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Content-Length", "100")
			fmt.Fprint(w, one)
		},
		"echo": func(w http.ResponseWriter, _ *http.Request) {
			conn, _, _ := http.NewResponseController(w).Hijack()
			defer conn.Close()
			fmt.Fprint(conn, token, "\r\n\r\n")
		},
	} {
		t.Run(name, func(t *testing.T) {
			var requests atomic.Int32
			client := connect(t, serve(t, func(w http.ResponseWriter, r *http.Request) {
				if requests.Add(1) == 2 { // on a reused connection, where net/http is apt to resend
					answer(w, r)
				} else {
					fmt.Fprint(w, one)
				}
			}).URL, token)
			for request := 1; request <= 3; request++ {
				err := client.Incr(t.Context(), "n").Err()
				if (err != nil) != (request == 2) || isRedisError(err) || strings.Contains(fmt.Sprint(err), token) {
					t.Errorf("request %d: got %v", request, err)
				}
			}
			if requests.Load() != 3 {
				t.Errorf("%d requests, want 3", requests.Load())
			}
		})
	}
}

func TestConnectionsShareASocketAndTheSyncToken(t *testing.T) {
	t.Parallel()
	seen := make(chan *http.Request, 2)
	dial := Dialer(serve(t, func(w http.ResponseWriter, r *http.Request) {
		seen <- r
		w.Header().Set(syncHeader, "7f")
		fmt.Fprint(w, one)
	}).URL+"/", token)
	for range 2 {
		conn, _ := dial(t.Context(), "", "")
		if err := ping(conn); err != nil {
			t.Fatal(err)
		}
		conn.Close()
	}
	first, second := <-seen, <-seen
	if first.RemoteAddr != second.RemoteAddr || second.Header.Get(syncHeader) != "7f" || second.URL.Path != "/pipeline" {
		t.Errorf("after %s, %s asked for %s with %q", first.RemoteAddr, second.RemoteAddr, second.URL, second.Header.Get(syncHeader))
	}
}

func ping(conn net.Conn) error {
	fmt.Fprint(conn, "*1\r\n$4\r\nPING\r\n")
	_, err := conn.Read(make([]byte, 64))
	return err
}

func TestDeadlineAndCloseEndAWait(t *testing.T) {
	t.Parallel()
	dial := Dialer(serve(t, func(_ http.ResponseWriter, r *http.Request) { hang(r) }).URL, token)
	conn, _ := dial(t.Context(), "", "")
	_ = conn.SetDeadline(time.Now().Add(20 * time.Millisecond))
	if err := ping(conn); !errors.Is(err, os.ErrDeadlineExceeded) {
		t.Errorf("got %v, want a timeout", err)
	}
	conn, _ = dial(t.Context(), "", "")
	time.AfterFunc(20*time.Millisecond, func() { conn.Close() })
	if ping(conn) == nil {
		t.Error("a closed connection answered")
	}
}

func TestOneDeadConnectionRetiresTheOthers(t *testing.T) {
	t.Parallel()
	const pool = 4
	var (
		opened    sync.Map
		together  sync.WaitGroup
		suspended atomic.Bool
	)
	together.Add(pool)
	server := httptest.NewUnstartedServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if _, old := opened.LoadOrStore(r.RemoteAddr, true); !suspended.Load() {
			together.Done()
			together.Wait()
		} else if old {
			hang(r)
		}
		fmt.Fprint(w, one)
	}))
	server.EnableHTTP2 = true
	server.TLS = &tls.Config{NextProtos: []string{"h2", "http/1.1"}}
	server.StartTLS()
	defer server.Close()
	db, _ := newDatabase(server.URL, token)
	db.transport.TLSClientConfig = &tls.Config{RootCAs: server.Client().Transport.(*http.Transport).TLSClientConfig.RootCAs}
	try := func(patience time.Duration) error {
		ctx, cancel := context.WithTimeout(t.Context(), patience)
		defer cancel()
		_, err := db.answer(ctx, [][]string{{"PING"}})
		return err
	}

	var warming sync.WaitGroup
	for range pool {
		warming.Go(func() { _ = try(10 * time.Second) })
	}
	warming.Wait()
	suspended.Store(true)
	if try(50*time.Millisecond) == nil {
		t.Fatal("the first try did not meet a dead connection")
	}
	if err := try(10 * time.Second); err != nil {
		t.Errorf("the second try: %v", err)
	}
}
