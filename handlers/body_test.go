package handlers

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"log/slog"
	"net"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/tally/tally/internal/config"
)

const ownerHeader = "Authorization: Bearer t0ken-0f-the-owner-5b8e17c3\r\n"

func serveWithoutRedis(t *testing.T) (address string) {
	cfg, err := config.Parse(map[string]string{"TALLY_ADMIN_TOKEN": strings.Fields(ownerHeader)[2]})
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

// send opens a connection and writes all of text.
func send(t *testing.T, address, text string) net.Conn {
	t.Helper()
	conn, err := net.Dial("tcp", address)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { conn.Close() })
	_ = conn.SetDeadline(time.Now().Add(time.Minute))
	if _, err := io.WriteString(conn, text); err != nil {
		t.Fatal(err)
	}
	return conn
}

func post(path, header string, length int) string {
	return fmt.Sprintf("POST %s HTTP/1.1\r\nHost: a\r\n%sContent-Length: %d\r\n\r\n", path, header, length)
}

func wantAnswer(t *testing.T, conn net.Conn, status int, allowedOrigin string) {
	t.Helper()
	response, err := http.ReadResponse(bufio.NewReader(conn), nil)
	if err != nil {
		t.Fatalf("want %d: %v", status, err)
	}
	defer response.Body.Close()
	if got := response.Header.Get("Access-Control-Allow-Origin"); response.StatusCode != status || got != allowedOrigin {
		t.Errorf("got %s for origin %q, want %d for %q", response.Status, got, status, allowedOrigin)
	}
}

func TestSlowRequestsTimeOutButNotAnUploadOrAReader(t *testing.T) {
	address := serveWithoutRedis(t)
	upload := send(t, address, post("/admin/api/import", ownerHeader, 2)+"a")
	slow := map[net.Conn]string{
		send(t, address, "GET /views HTTP/1.1\r\nHost: a"):           "*",
		send(t, address, post("/view", "", 100)):                     "*",
		send(t, address, post("/admin/api/set", ownerHeader, 9)+"{"): "",
	}
	for range 2 * maxLargeBodies {
		slow[send(t, address, post("/views", "", 500_000)+"{")] = "*"
	}
	wantAnswer(t, send(t, address, post("/views", "", 2)+"{}"), http.StatusServiceUnavailable, "*")
	patient := send(t, address, post("/view", "", 2)+"{")
	spare := send(t, address, "")
	time.Sleep(headerTimeout + time.Second)
	_, _ = io.WriteString(spare, post("/view", "", 2)+"{}")
	wantAnswer(t, spare, http.StatusServiceUnavailable, "*")
	_, _ = io.WriteString(patient, "}")
	wantAnswer(t, patient, http.StatusServiceUnavailable, "*")
	for conn, allowedOrigin := range slow {
		wantAnswer(t, conn, http.StatusRequestTimeout, allowedOrigin)
	}

	_, _ = io.WriteString(upload, "b")
	wantAnswer(t, upload, http.StatusServiceUnavailable, "")
	wantAnswer(t, send(t, address, post("/views", "", 500_000)+strings.Repeat(" ", 500_000)), http.StatusServiceUnavailable, "*")
}

func TestARefusedClientThatSendsItsWholeBodyStillGetsTheAnswer(t *testing.T) {
	address := serveWithoutRedis(t)
	body := strings.Repeat(" ", 5e6)
	wantAnswer(t, send(t, address, post("/view", "", len(body))+body), http.StatusRequestEntityTooLarge, "*")
	wantAnswer(t, send(t, address, post("/view", "Cookie: a"+body+"\r\n", 0)), http.StatusRequestEntityTooLarge, "*")
	wantAnswer(t, send(t, address, post("/admin/api/import", "", len(body))+body), http.StatusUnauthorized, "")
}

func TestARefusedBodyIsNotTakenForTheNextRequest(t *testing.T) {
	address := serveWithoutRedis(t)
	for _, head := range []string{post("/view", "", 1<<20), post("/admin/api/import", "", 1<<20)} {
		answers, _ := io.ReadAll(send(t, address, head+"GET /healthz HTTP/1.1\r\nHost: a\r\n\r\n"))
		if text := string(answers); strings.Count(text, "HTTP/1.1 ") != 1 || !strings.Contains(text, "Connection: close") {
			t.Errorf("got %s", text)
		}
	}
}
