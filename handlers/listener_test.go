package handlers

import (
	"context"
	"io"
	"log/slog"
	"net"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/tally/tally/handlers/wire"
	"github.com/tally/tally/internal/config"
	"github.com/tally/tally/internal/testenv"
)

func TestSlowClientsAreCutOffAndAReaderIsStillServed(t *testing.T) {
	for name, c := range map[string]struct {
		sends         string
		clients, kept int
	}{
		"silent":      {"", maxConns + 100, maxConns},
		"slow header": {"GET /healthz HTTP/1.1\r\nHost: a", 600, maxHeldBytes / wire.MaxHeader},
		"slow body":   {"POST /views HTTP/1.1\r\nHost: a\r\nContent-Length: 500000\r\n\r\n{", 100, maxHeldBytes / 500_000},
	} {
		t.Run(name, func(t *testing.T) {
			address := serveWithoutRedis(t)
			var cut atomic.Int64
			for range c.clients {
				client, err := net.Dial("tcp", address)
				if err != nil {
					t.Fatal(err)
				}
				defer client.Close()
				_, _ = io.WriteString(client, c.sends)
				go func() {
					// The server's own timeout would come with an answer, and for all of them.
					if answer, _ := io.ReadAll(client); len(answer) == 0 {
						cut.Add(1)
					}
				}()
			}
			testenv.Eventually(t, "the slowest to be cut off", func() bool { return int(cut.Load()) >= c.clients-c.kept })
			response, err := http.Get("http://" + address + "/healthz?" + strings.Repeat("x", 5000))
			if err != nil {
				t.Fatal(err)
			}
			response.Body.Close()
			if left := c.clients - int(cut.Load()); response.StatusCode != http.StatusOK || left < c.kept/2 {
				t.Errorf("a reader got %s, with %d slow clients left", response.Status, left)
			}
		})
	}
}

func serveWithoutRedis(t *testing.T) (address string) {
	cfg, err := config.Parse(nil)
	if err != nil {
		t.Fatal(err)
	}
	socket, err := net.ListenTCP("tcp", &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1)})
	if err != nil {
		t.Fatal(err)
	}
	ctx, stop := context.WithCancel(t.Context())
	stopped := make(chan error)
	go func() { stopped <- HTTPServer{Config: cfg, Log: slog.New(slog.DiscardHandler)}.Serve(ctx, socket) }()
	t.Cleanup(func() {
		stop()
		<-stopped
	})
	return socket.Addr().String()
}
