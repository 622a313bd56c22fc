package main

import (
	"bytes"
	"os"
	"path/filepath"
	"testing"
)

func TestCommittedScriptsMatchTheirSource(t *testing.T) {
	t.Chdir("..")
	for name, entry := range entryPoints {
		fresh, err := bundle(entry)
		if err != nil {
			t.Fatal(err)
		}
		committed, err := os.ReadFile(filepath.Join("dist", name))
		if err != nil {
			t.Fatal(err)
		}
		if !bytes.Equal(committed, fresh) {
			t.Errorf("dist/%s is stale: run go generate ./static", name)
		}
	}
}
