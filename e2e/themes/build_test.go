package themes

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/tally/tally/internal/testenv"
)

// copySite returns a copy of a site's source, to build in.
func copySite(t *testing.T, source string) string {
	t.Helper()
	dir := t.TempDir()
	must(t, os.CopyFS(dir, os.DirFS(source)))
	return dir
}

// linkModules gives a site the npm packages of another folder.
func linkModules(t *testing.T, dir, packages string) {
	t.Helper()
	modules, err := filepath.Abs(testenv.NodeModules(t, packages))
	must(t, err)
	must(t, os.Symlink(modules, filepath.Join(dir, "node_modules")))
}

func run(t *testing.T, dir, program string, args ...string) {
	t.Helper()
	command := exec.CommandContext(t.Context(), program, args...)
	command.Dir = dir
	command.Env = append(os.Environ(),
		"PATH="+filepath.Join(dir, "node_modules", ".bin")+string(os.PathListSeparator)+os.Getenv("PATH"), // as npm run sets it
		"HUGO_CACHEDIR="+filepath.Join(dir, ".cache"),
		"NEXT_TELEMETRY_DISABLED=1",
	)
	if output, err := command.CombinedOutput(); err != nil {
		t.Fatalf("%s: %v\n%s", command, err, output)
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
