package embedded

import (
	"bufio"
	"context"
	"crypto/rand"
	"crypto/subtle"
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/alicebob/miniredis/v2/server"

	"github.com/tally/tally/store/socketless"
)

// doorFile tells other processes how to reach the engine that has the folder: a loopback address and a password.
const doorFile = "tally.door"

// saveTimeout bounds the wait for another process to save.
const saveTimeout = time.Minute

// Reachable is an engine, in this process or another.
type Reachable interface {
	Dial(ctx context.Context, network, addr string) (net.Conn, error)
	// Save returns once the data is on disk.
	Save() error
	io.Closer
}

// Reach opens the data in dir, or joins the engine that has it open, through its door.
func Reach(dir string) (Reachable, error) {
	engine, err := Open(dir)
	if err == nil {
		return engine, nil
	}
	if text, readErr := os.ReadFile(filepath.Join(dir, doorFile)); errors.Is(err, ErrInUse) && readErr == nil {
		address, password, _ := strings.Cut(string(text), " ")
		return door{address, password}, nil
	}
	return nil, err
}

type door struct{ address, password string }

func (d door) Dial(ctx context.Context, _, _ string) (net.Conn, error) {
	conn, err := new(net.Dialer).DialContext(ctx, "tcp", d.address)
	if err != nil {
		return nil, err
	}
	if _, err := io.WriteString(conn, d.password); err != nil {
		return nil, errors.Join(err, conn.Close())
	}
	return conn, nil
}

func (d door) Save() error {
	err := d.askToSave()
	if err == nil {
		return nil
	}
	if cause, refused := strings.CutPrefix(err.Error(), refusalCode+ErrCannotSave.Error()); refused {
		return fmt.Errorf("%w%s", ErrCannotSave, cause)
	}
	return fmt.Errorf("the running `tally local` did not confirm a save (%w); restart it", err)
}

func (d door) askToSave() error {
	conn, err := d.Dial(context.Background(), "", "")
	if err != nil {
		return err
	}
	defer conn.Close()
	_ = conn.SetDeadline(time.Now().Add(saveTimeout)) // a dead connection fails the write too
	if _, err := io.WriteString(conn, "*1\r\n$4\r\nSAVE\r\n"); err != nil {
		return err
	}
	_, err = server.ParseReply(bufio.NewReader(conn))
	return err
}

func (door) Close() error { return nil }

// OpenDoor lets whoever can read the data folder reach the engine, until stop is called.
func (e *Engine) OpenDoor() (stop func() error, err error) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return nil, err
	}
	file, password := filepath.Join(filepath.Dir(e.folder.file), doorFile), rand.Text()
	if err := os.WriteFile(file, fmt.Append(nil, listener.Addr(), " ", password), 0o600); err != nil {
		return nil, errors.Join(err, listener.Close())
	}
	go func() {
		for {
			conn, err := listener.Accept()
			if err != nil {
				return
			}
			go e.serve(conn, password)
		}
	}()
	return func() error { return errors.Join(listener.Close(), os.Remove(file)) }, nil
}

func (e *Engine) serve(conn net.Conn, password string) {
	defer conn.Close()
	requests, given := bufio.NewReader(conn), make([]byte, len(password))
	if _, err := io.ReadFull(requests, given); err != nil || subtle.ConstantTimeCompare(given, []byte(password)) != 1 {
		return
	}
	for session := newSession(e); ; {
		command, err := socketless.ReadCommand(requests)
		if err != nil {
			return
		}
		reply, err := session.answer(context.Background(), [][]string{command})
		if err != nil {
			return
		}
		if _, err := conn.Write(reply); err != nil {
			return
		}
	}
}
