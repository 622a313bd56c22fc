package testenv

import (
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strings"
	"sync"
	"testing"
)

// Binary returns the path of the real program.
func Binary(t testing.TB) string {
	t.Helper()
	binary, err := buildOnce()
	if err != nil {
		t.Fatal(err)
	}
	return binary
}

// buildOnce builds the binary, with the race detector if the tests have it.
var buildOnce = sync.OnceValues(func() (string, error) {
	goMod, err := exec.Command("go", "env", "GOMOD").Output()
	if err != nil {
		return "", fmt.Errorf("finding the module: %w", err)
	}
	root := filepath.Dir(strings.TrimSpace(string(goMod)))
	if err := dependOn(root); err != nil {
		return "", err
	}
	info, _ := debug.ReadBuildInfo()
	race := slices.Contains(info.Settings, debug.BuildSetting{Key: "-race", Value: "true"})
	binary := filepath.Join(processDir(), "tally.exe") // Windows needs the suffix and others do not mind it
	if output, err := exec.Command("go", "build", "-C", root, fmt.Sprint("-race=", race), "-o", binary).CombinedOutput(); err != nil {
		return "", fmt.Errorf("building tally: %w\n%s", err, output)
	}
	return binary, nil
})

// dependOn lists the source folders. The test cache sees only what this process opens,
// and would otherwise repeat an old pass after the server has changed.
func dependOn(root string) error {
	return fs.WalkDir(os.DirFS(root), ".", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() && path != "." && strings.HasPrefix(entry.Name(), ".") {
			return fs.SkipDir
		}
		return err
	})
}
