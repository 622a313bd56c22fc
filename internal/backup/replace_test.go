package backup_test

import (
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"testing"

	"github.com/tally/tally/internal/backup"
	"github.com/tally/tally/internal/testenv"
)

func TestFailedOrInterruptedExportLeavesOnlyTheOldFile(t *testing.T) {
	for _, interrupted := range []bool{false, true} {
		dir := t.TempDir()
		file := backup.File{Name: filepath.Join(dir, "pages.csv"), CSV: true, Force: true}
		if err := os.WriteFile(file.Name, []byte("old"), 0o600); err != nil {
			t.Fatal(err)
		}
		alone := func() bool {
			entries, _ := os.ReadDir(dir)
			return len(entries) == 1
		}
		ctx, interrupt := context.WithCancel(t.Context())
		err := file.Replace(ctx, func(out io.Writer) error {
			_, _ = io.WriteString(out, "new")
			if !interrupted {
				return errors.New("the store is gone")
			}
			interrupt()
			testenv.Eventually(t, "the draft to go while the export still hangs", alone)
			return nil
		})
		interrupt()
		if content, _ := os.ReadFile(file.Name); err == nil || string(content) != "old" || !alone() {
			t.Errorf("interrupted: %v; error: %v; content: %q; alone: %v", interrupted, err, content, alone())
		}
	}
}
