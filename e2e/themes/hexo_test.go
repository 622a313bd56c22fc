package themes

import (
	"errors"
	"os"
	"path/filepath"
	"testing"

	"github.com/tally/tally/internal/testenv"
)

// generate builds the Hexo site with a theme, testdata/settings/THEME-PROTOCOL.yml and the snippets under
// some headings of docs/drop-in.md. It returns the built folder.
func generate(t *testing.T, theme, protocol string, headings ...string) string {
	t.Helper()
	settings, err := os.ReadFile(filepath.Join("testdata", "settings", theme+"-"+protocol+".yml"))
	must(t, err)
	dir := copySite(t, "testdata/hexo")
	must(t, errors.Join(
		os.WriteFile(filepath.Join(dir, "theme.yml"), []byte("theme: "+theme), 0o600),
		os.WriteFile(filepath.Join(dir, "_config."+theme+".yml"), settings, 0o600),
	))
	paste(t, dir, standIn, "drop-in.md", headings...)
	linkModules(t, dir, ".")
	run(t, dir, testenv.Program(t, "node"), "node_modules/hexo/bin/hexo", "generate", "--bail", "--config", "_config.yml,theme.yml")
	return filepath.Join(dir, "public")
}
