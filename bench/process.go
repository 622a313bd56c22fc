package main

import (
	"bytes"
	"context"
	"fmt"
	"net"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"time"
)

const loopback = "127.0.0.1"

// server is a child process that listens on loopback.
type server struct {
	addr    string
	process *os.Process
	began   time.Time
	exited  chan struct{}
}

// startServer runs the command that is made for a free port, and waits until it listens.
func startServer(ctx context.Context, dir string, command func(port string) *exec.Cmd) (*server, error) {
	port, err := freePort()
	if err != nil {
		return nil, err
	}
	var output bytes.Buffer
	cmd := command(port)
	cmd.Dir, cmd.Stdout, cmd.Stderr = dir, &output, &output
	began := time.Now()
	if err := cmd.Start(); err != nil {
		return nil, err
	}
	s := &server{addr: net.JoinHostPort(loopback, port), process: cmd.Process, began: began, exited: make(chan struct{})}
	go func() {
		_ = cmd.Wait() // an early end shows as a failed start or failed requests
		close(s.exited)
	}()

	ctx, cancel := context.WithTimeout(ctx, 10*time.Second)
	defer cancel()
	for ; ctx.Err() == nil; time.Sleep(time.Millisecond) {
		if conn, err := net.Dial("tcp", s.addr); err == nil {
			conn.Close()
			return s, nil
		}
	}
	s.kill()
	return nil, fmt.Errorf("%s did not listen: %w\n%s", cmd.Path, ctx.Err(), &output)
}

// kill gives the server no chance to store what it had held back.
func (s *server) kill() {
	_ = s.process.Kill() // it may be dead already
	<-s.exited
}

// Kinds of resident memory, as Linux names them.
const peak, resident, private = "VmHWM:", "VmRSS:", "RssAnon:"

// memory is in bytes. Only Linux tells; elsewhere it is 0.
func (s *server) memory(kind string) int {
	status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", s.process.Pid))
	_, figure, _ := strings.Cut(string(status), kind)
	var kilobytes int
	_, _ = fmt.Sscan(figure, &kilobytes)
	return kilobytes << 10
}

func freePort() (string, error) {
	listener, err := net.Listen("tcp", loopback+":0")
	if err != nil {
		return "", err
	}
	defer listener.Close()
	return strconv.Itoa(listener.Addr().(*net.TCPAddr).Port), nil
}
