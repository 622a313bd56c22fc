package testenv

import (
	"os"
	"slices"
	"sync"
	"testing"
)

// lasting is what outlives single tests.
var lasting struct {
	sync.Mutex
	dir      string
	cleanups []func()
}

// Main is the TestMain of every package that runs Tally or uses Shared: it tidies up after the last test.
func Main(m *testing.M) {
	var err error
	if lasting.dir, err = os.MkdirTemp("", "tally-test-"); err != nil {
		panic(err)
	}
	defer os.RemoveAll(lasting.dir)
	m.Run()
	for _, cleanup := range slices.Backward(lasting.cleanups) {
		cleanup()
	}
}

func processDir() string {
	if lasting.dir == "" {
		panic("call testenv.Main from this package's TestMain")
	}
	return lasting.dir
}

// Shared starts slow servers for the first test that asks, and keeps them for the rest. It returns their URL.
func Shared[Servers interface{ URL() string }](start func(testing.TB) Servers) func(testing.TB) string {
	var mu sync.Mutex // not a sync.Once, because start may skip or fail its test
	var url string
	return func(t testing.TB) string {
		t.Helper()
		mu.Lock()
		defer mu.Unlock()
		if url == "" {
			url = start(Lasting(t)).URL()
		}
		return url
	}
}

// Lasting leaves a test's tidying to Main, so that later tests can use what is started with it.
func Lasting(t testing.TB) testing.TB { return lastingTest{t} }

type lastingTest struct{ testing.TB }

func (lastingTest) Cleanup(cleanup func()) {
	lasting.Lock()
	defer lasting.Unlock()
	lasting.cleanups = append(lasting.cleanups, cleanup)
}

func (t lastingTest) TempDir() string {
	dir, err := os.MkdirTemp(processDir(), "")
	if err != nil {
		t.Fatal(err)
	}
	return dir
}
