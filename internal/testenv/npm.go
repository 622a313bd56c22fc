package testenv

import (
	"os"
	"os/exec"
	"path/filepath"
	"sync"
	"testing"
)

var installing sync.Mutex

// NodeModules returns the node_modules of a folder, after running npm ci if it is missing or older than the lock file.
func NodeModules(t testing.TB, dir string) string {
	t.Helper()
	OnlyInCI(t)
	installing.Lock()
	defer installing.Unlock()
	lock, err := os.Stat(filepath.Join(dir, "package-lock.json"))
	if err != nil {
		t.Fatal(err)
	}
	modules := filepath.Join(dir, "node_modules")
	// npm writes this file last, so an interrupted install has none.
	if receipt, err := os.Stat(filepath.Join(modules, ".package-lock.json")); err == nil && !receipt.ModTime().Before(lock.ModTime()) {
		return modules
	}
	npm := exec.Command(Program(t, "npm"), "ci", "--ignore-scripts", "--no-audit", "--no-fund")
	npm.Dir = dir
	if output, err := npm.CombinedOutput(); err != nil {
		t.Fatalf("npm ci in %s: %v\n%s", dir, err, output)
	}
	return modules
}
