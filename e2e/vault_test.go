package e2e

import (
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/tally/tally/internal/testenv"
)

// vault is a store that the owner's commands are aimed at.
type vault struct {
	t        *testing.T
	settings settings
	local    bool
}

func redisVault(t *testing.T) (vault, *testenv.Redis) {
	redis := testenv.StartRedis(t)
	return vault{t, settings{"REDIS_URL": redis.URL()}, false}, redis
}

func localVault(t *testing.T) vault { return vault{t, settings{"TALLY_DATA_DIR": t.TempDir()}, true} }

func (v vault) with(name, value string) vault {
	v.settings = maps.Clone(v.settings)
	v.settings[name] = value
	return v
}

func (v vault) serve() client {
	v.t.Helper()
	command := "serve"
	if v.local {
		command = "local"
	}
	return connect(v.t, testenv.StartTally(v.t, v.with("TALLY_REPEAT_WINDOW", "0").settings, command))
}

func (v vault) exits(want int, args ...string) *testenv.Tally {
	v.t.Helper()
	if v.local {
		args = append(args, "--local")
	}
	tally := testenv.NewTally(v.t, v.settings, args...)
	if got := tally.Run(); got != want {
		v.t.Fatalf("tally %s exited with %d, want %d:\n%s", args, got, want, tally.Log())
	}
	return tally
}

func (v vault) export(flags ...string) string {
	v.t.Helper()
	return v.exits(0, append([]string{"export"}, flags...)...).Output()
}

func (v vault) restore(backup string, flags ...string) (summary string) {
	v.t.Helper()
	return v.exits(0, append([]string{"restore", v.save(backup)}, flags...)...).Output()
}

func (v vault) refuses(backup string, flags ...string) (why string) {
	v.t.Helper()
	return v.exits(1, append([]string{"restore", v.save(backup)}, flags...)...).Log()
}

func (v vault) save(text string) (file string) {
	file = filepath.Join(v.t.TempDir(), "file")
	if err := os.WriteFile(file, []byte(text), 0o600); err != nil {
		v.t.Fatal(err)
	}
	return file
}

// holds wants an export to give the same lines as a backup, but for the first, which has the time.
func (v vault) holds(backup string) {
	v.t.Helper()
	if diff := cmp.Diff(strings.Split(backup, "\n")[1:], strings.Split(v.export(), "\n")[1:]); diff != "" {
		v.t.Errorf("the export differs (-want +got):\n%s", diff)
	}
}
