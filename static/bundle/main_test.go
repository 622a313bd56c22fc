package main

import (
	"bytes"
	"os"
	"path/filepath"
	"testing"

	"github.com/tally/tally/internal/testenv"
)

func TestCommittedScriptsMatchTheirSource(t *testing.T) {
	t.Chdir("..")
	testenv.NodeModules(t, "..")
	for name, entry := range entryPoints {
		fresh, err := bundle(entry)
		if err != nil {
			t.Fatal(err)
		}
		checkCommitted(t, name, fresh)
	}
}

func TestCommittedSolverMatchesItsSource(t *testing.T) {
	t.Chdir("..")
	testenv.NodeModules(t, "..")
	fresh, err := solver()
	if err != nil {
		t.Fatal(err)
	}
	checkCommitted(t, "solver.js", fresh)
}

func TestCommittedDashboardMatchesItsSource(t *testing.T) {
	t.Chdir("..")
	testenv.NodeModules(t, "..")
	fresh, err := dashboard()
	if err != nil {
		t.Fatal(err)
	}
	checkCommitted(t, "dashboard.html", fresh)
}

func TestCommittedSampleBlogMatchesItsSource(t *testing.T) {
	t.Chdir("..")
	pages, err := sampleBlog()
	if err != nil {
		t.Fatal(err)
	}
	for name, fresh := range pages {
		checkCommitted(t, name, fresh)
	}
}

func checkCommitted(t *testing.T, name string, fresh []byte) {
	t.Helper()
	committed, err := os.ReadFile(filepath.Join("dist", name))
	if err != nil {
		t.Fatal(err)
	}
	if !bytes.Equal(committed, fresh) {
		t.Errorf("dist/%s is stale: run go generate ./static", name)
	}
}
