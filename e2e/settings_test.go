package e2e

import (
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/tally/tally/internal/testenv"
)

func TestEveryBadSettingIsNamedAtStartWithoutItsSecret(t *testing.T) {
	t.Parallel()
	bad := settings{
		"REDIS_URL":             "redis://default:hunter2@127.0.0.1:port",
		"PORT":                  "eighty",
		"TALLY_SLUG_PATH":       "/blog/",
		"TALLY_SITES":           "docs",
		"TALLY_REACTIONS":       "like,like",
		"TALLY_REPEAT_WINDOW":   "soon",
		"TALLY_VIEW_LIMIT":      "many",
		"TALLY_REACTION_LIMIT":  "0/10m",
		"TALLY_TRUSTED_PROXIES": "nginx",
		"TALLY_BLOCKED":         "192.0.2.0/99",
		"TALLY_TIMEZONE":        "Mars/Olympus",
		"TALLY_MAX_PAGES":       "-1",
	}
	tally := testenv.NewTally(t, bad)
	if tally.Run() == 0 {
		t.Error("want a failing exit code")
	}
	mentions(t, tally.Log(), slices.Collect(maps.Keys(bad))...)
	omits(t, tally.Log()+tally.Output(), "hunter2")
}

func writeDotEnv(t *testing.T, tally *testenv.Tally, text string) {
	t.Helper()
	if err := os.WriteFile(filepath.Join(tally.Dir, ".env"), []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
}

func TestDotEnvGivesWhatTheEnvironmentDoesNot(t *testing.T) {
	t.Parallel()
	tally := testenv.NewTally(t, settings{"TALLY_REACTIONS": "star"})
	writeDotEnv(t, tally, "KV_URL="+testenv.StartRedis(t).URL()+"\nTALLY_REACTIONS=heart\n")
	tally.Start()
	connect(t, tally).view("/a/", "ann").shows(object{"views": 1, "reactions": object{"star": 0}})
}

func TestBrokenDotEnvIsNamedWithoutItsSecrets(t *testing.T) {
	t.Parallel()
	tally := testenv.NewTally(t, nil)
	writeDotEnv(t, tally, "not a setting!\nTALLY_API_KEY="+apiKey+"\n")
	if tally.Run() == 0 {
		t.Error("want a failing exit code")
	}
	mentions(t, tally.Log(), ".env")
	omits(t, tally.Log()+tally.Output(), apiKey)
}

func TestVersionNeedsNoValidSettings(t *testing.T) {
	t.Parallel()
	tally := testenv.NewTally(t, settings{"PORT": "eighty"}, "version")
	if code := tally.Run(); code != 0 || strings.Count(tally.Output(), "\n") != 1 {
		t.Errorf("exit code %d and output %q, want 0 and one line", code, tally.Output())
	}
}
