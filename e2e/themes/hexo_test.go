package themes

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/tally/tally/internal/testenv"
)

// generate builds the Hexo site with a theme and testdata/settings/THEME-PROTOCOL.yml, and returns its folder.
func generate(t *testing.T, theme, protocol string) string {
	t.Helper()
	if theme != "next" && !*allThemes {
		t.Skip("runs with -all-themes")
	}
	modules, err := filepath.Abs(testenv.NodeModules(t, "."))
	must(t, err)
	settings, err := os.ReadFile(filepath.Join("testdata", "settings", theme+"-"+protocol+".yml"))
	must(t, err)
	dir := t.TempDir()
	must(t, errors.Join(
		os.CopyFS(dir, os.DirFS("testdata/hexo")),
		os.Symlink(modules, filepath.Join(dir, "node_modules")),
		os.WriteFile(filepath.Join(dir, "theme.yml"), []byte("theme: "+theme), 0o600),
		os.WriteFile(filepath.Join(dir, "_config."+theme+".yml"), settings, 0o600),
	))
	hexo := exec.CommandContext(t.Context(), testenv.Program(t, "node"),
		filepath.Join(modules, "hexo", "bin", "hexo"), "generate", "--bail", "--config", "_config.yml,theme.yml")
	hexo.Dir = dir
	if output, err := hexo.CombinedOutput(); err != nil {
		t.Fatalf("hexo generate: %v\n%s", err, output)
	}
	return filepath.Join(dir, "public")
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
