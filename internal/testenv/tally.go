package testenv

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// Settings are environment variables, by name.
type Settings map[string]string

// Tally is the real program, as a process that lives no longer than its test.
type Tally struct {
	URL string // where it listens, once started
	Dir string // its working folder, empty at first

	t       testing.TB
	args    []string
	env     []string
	process *exec.Cmd
	exited  chan struct{}
	streams string // the folder that holds the latest run's stdout and stderr
}

// NewTally prepares a command line for Start or Run. The process gets a free loopback port
// and these settings, and nothing of the test's own environment.
func NewTally(t testing.TB, settings Settings, args ...string) *Tally {
	// The race detector would otherwise pause for a second at every exit.
	env := []string{"TALLY_BIND=127.0.0.1", "PORT=0", "GORACE=atexit_sleep_ms=0"}
	for name, value := range settings {
		env = append(env, name+"="+value)
	}
	return &Tally{Dir: t.TempDir(), t: t, args: args, env: env}
}

// StartTally starts a server and waits until it listens.
func StartTally(t testing.TB, settings Settings, args ...string) *Tally {
	t.Helper()
	tally := NewTally(t, settings, args...)
	tally.Start()
	return tally
}

var listening = regexp.MustCompile(`(?:msg=listening url=|"listening","url":")([^\s"]+)[\s"]`)

// Start waits until the server listens. One that has exited starts again in the same Dir, with a new URL and log.
func (p *Tally) Start() {
	p.t.Helper()
	p.launch()
	Eventually(p.t, "tally to listen", func() bool {
		if p.hasExited() {
			p.t.Fatalf("tally ended as it started: %v", p.process.ProcessState)
		}
		return listening.MatchString(p.Log())
	})
	p.URL = listening.FindStringSubmatch(p.Log())[1]
}

// Run runs a command to its end and returns its exit code.
func (p *Tally) Run() int {
	p.t.Helper()
	p.launch()
	return p.Wait()
}

// Signal sends the process a signal; os.Kill leaves it no chance to finish anything.
func (p *Tally) Signal(signal os.Signal) {
	p.t.Helper()
	if err := p.process.Process.Signal(signal); err != nil {
		p.t.Fatal(err)
	}
}

// Wait returns the exit code, which is -1 if a signal ended the process.
func (p *Tally) Wait() int {
	p.t.Helper()
	Eventually(p.t, "tally to exit", p.hasExited)
	return p.process.ProcessState.ExitCode()
}

// Log is what the process has written to standard error so far.
func (p *Tally) Log() string { return readFile(p.t, filepath.Join(p.streams, "stderr")) }

// Output is what the process has written to standard output so far.
func (p *Tally) Output() string { return readFile(p.t, filepath.Join(p.streams, "stdout")) }

func (p *Tally) hasExited() bool {
	select {
	case <-p.exited:
		return true
	default:
		return false
	}
}

func (p *Tally) launch() {
	p.t.Helper()
	process, exited, streams := exec.Command(Binary(p.t), p.args...), make(chan struct{}), p.t.TempDir()
	process.Dir, process.Env = p.Dir, p.env
	endWithTests(process)
	process.Stdout = createFile(p.t, filepath.Join(streams, "stdout"))
	process.Stderr = createFile(p.t, filepath.Join(streams, "stderr"))
	if err := process.Start(); err != nil {
		p.t.Fatal(err)
	}
	p.process, p.exited, p.streams = process, exited, streams
	go func() {
		_ = process.Wait() // the outcome is in ProcessState
		close(exited)
	}()
	p.t.Cleanup(func() {
		_ = process.Process.Kill() // it may have exited already
		<-exited
		log := readFile(p.t, filepath.Join(streams, "stderr"))
		if strings.Contains(log, "WARNING: DATA RACE") {
			p.t.Error("tally has a data race")
		}
		if p.t.Failed() {
			p.t.Logf("tally's log:\n%s", log)
		}
	})
}

func createFile(t testing.TB, name string) *os.File {
	file, err := os.Create(name)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { file.Close() })
	return file
}

func readFile(t testing.TB, name string) string {
	text, err := os.ReadFile(name)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}
