package cli

import (
	"bytes"
	"fmt"
	"os"
	"strings"
	"testing"
)

func TestExitStatusTellsMistakesFromFailures(t *testing.T) {
	t.Chdir(t.TempDir())
	for line, want := range map[string]int{
		"version":                     0,
		"merge --help":                0,
		"top --limit 1000":            1,
		"set /a/ many":                1,
		"invented":                    2,
		"completion":                  2,
		"--invented":                  2,
		"version now":                 2,
		"top --limit many":            2,
		"set /a/":                     2,
		"merge /a/":                   2,
		"import":                      2,
		"import a.csv --name a/b":     2,
		"restore":                     2,
		"restore a --add --replace":   2,
		"restore --archive --replace": 2,
	} {
		if got := Main(strings.Fields(line)); got != want {
			t.Errorf("tally %s: status %d, want %d", line, got, want)
		}
	}
}

// One reachable call of reflect's Method or MethodByName, as in text/template, makes the linker keep
// every exported method. That adds 20 MB to the program, and several to its resident memory.
// This test's own program links all that Main does.
func TestLinkerDropsUnusedMethods(t *testing.T) {
	path, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	program, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	links := func(method string) bool { return bytes.Contains(program, fmt.Appendf(nil, "v9.cmdable.%s", method)) }
	if !links("HMGet") {
		t.Fatal("go-redis's methods have other names now: update this test")
	}
	if links("GeoSearchStore") {
		t.Error("unused methods are linked; find the cause with: go build -ldflags=-dumpdep . 2>&1 | grep '<ReflectMethod> ->'")
	}
}
