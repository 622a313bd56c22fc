package e2e

import (
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tally/tally/internal/testenv"
)

// mover is an owner who runs `tally import`, always in the same folder.
type mover struct {
	t        *testing.T
	redis    *testenv.Redis
	dir      string
	settings settings
}

func newMover(t *testing.T) mover {
	t.Parallel()
	redis := testenv.StartRedis(t)
	return mover{t, redis, t.TempDir(), settings{"REDIS_URL": redis.URL(), "TALLY_TIMEZONE": zoneAtNoon()}}
}

func (m mover) with(name, value string) mover {
	m.settings = maps.Clone(m.settings)
	m.settings[name] = value
	return m
}

func (m mover) write(name string, lines ...string) {
	m.t.Helper()
	if err := os.WriteFile(filepath.Join(m.dir, name), []byte(strings.Join(lines, "\n")+"\n"), 0o600); err != nil {
		m.t.Fatal(err)
	}
}

func (m mover) command(args ...string) *testenv.Tally {
	tally := testenv.NewTally(m.t, m.settings, args...)
	tally.Dir = m.dir
	return tally
}

// imports wants success, and returns all that was printed.
func (m mover) imports(args ...string) string {
	m.t.Helper()
	tally := m.command(append([]string{"import"}, args...)...)
	if exit := tally.Run(); exit != 0 {
		m.t.Fatalf("import %q ended with %d:\n%s", args, exit, tally.Log())
	}
	return tally.Log() + tally.Output()
}

// isRefused wants a failure that changes no key, and returns all that was printed.
func (m mover) isRefused(args ...string) string {
	m.t.Helper()
	tally := m.command(append([]string{"import"}, args...)...)
	changesNothing(m.t, m.redis, func() {
		if tally.Run() == 0 {
			m.t.Errorf("import %q succeeded:\n%s", args, tally.Output())
		}
	})
	return tally.Log() + tally.Output()
}

// killWhen kills an import at the first sight of a state that it passes through.
func (m mover) killWhen(reached func() bool, args ...string) {
	m.t.Helper()
	tally := m.command(append([]string{"import"}, args...)...)
	m.command("version").Run() // the first run builds the program, which outlasts the wait below
	ended := make(chan int, 1)
	go func() { ended <- tally.Run() }()
	testenv.Eventually(m.t, "the import to be under way", reached)
	tally.Signal(os.Kill)
	if exit := <-ended; exit != -1 {
		m.t.Fatalf("the import ended with %d before the kill", exit)
	}
}

// reader starts a new instance, which has nothing cached.
func (m mover) reader() client { return serveFrom(m.t, m.redis.URL(), m.settings) }

func (m mover) hasViews(site int, pages object) {
	m.t.Helper()
	var paths []string
	for path := range pages {
		paths = append(paths, path)
	}
	m.reader().post("/views", object{"paths": paths}).shows(object{"views": pages, "sitePv": site})
}
