package config

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/unicode"
)

func TestDotenvReadsTheSameHoweverItWasSaved(t *testing.T) {
	const clean = "# Settings\nA=pa$SW0rd\nexport B=\"${A}\"\nC='$1'\nD= # a note\nE=赞,❤ # a note\n"
	want := map[string]string{"A": "pa$SW0rd", "B": "${A}", "C": "$1", "D": "", "E": "赞,❤"}
	crlf := strings.ReplaceAll(clean, "\n", "\r\n")
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(crlf)
	if err != nil {
		t.Fatal(err)
	}
	for name, text := range map[string]string{
		"clean": clean, "CRLF": crlf, "CR": strings.ReplaceAll(clean, "\n", "\r"), "BOM": "\uFEFF" + clean, "UTF-16": utf16,
	} {
		got, err := parseDotenv([]byte(text))
		if diff := cmp.Diff(want, got); err != nil || diff != "" {
			t.Errorf("%s: %v\n%s", name, err, diff)
		}
	}
}

func TestADotenvMistakeNamesItsLineAndQuotesNothing(t *testing.T) {
	for _, line := range []string{`KEY="hunter2`, "hunter2", "redis-cli hunter2", "set KEY=hunter2"} {
		_, err := parseDotenv([]byte("A=1\n" + line + "\nB=\"hunter2\"\n"))
		if err == nil || !strings.HasPrefix(err.Error(), "line 2:") || strings.Contains(err.Error(), "hunter2") {
			t.Errorf("%q: got %v", line, err)
		}
	}
}

func TestTheEnvironmentWinsOverAnOptionalFile(t *testing.T) {
	t.Setenv("PORT", "1")
	path := filepath.Join(t.TempDir(), ".env")
	if env, err := Environment(path); err != nil || env["PORT"] != "1" {
		t.Errorf("with no file: PORT=%q, %v", env["PORT"], err)
	}
	if err := os.WriteFile(path, []byte("PORT=2\nONLY_IN_FILE=3"), 0o600); err != nil {
		t.Fatal(err)
	}
	if env, err := Environment(path); err != nil || env["PORT"] != "1" || env["ONLY_IN_FILE"] != "3" {
		t.Errorf("PORT=%q, ONLY_IN_FILE=%q, %v", env["PORT"], env["ONLY_IN_FILE"], err)
	}
}
