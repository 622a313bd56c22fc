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

// diagnose runs the doctor, and returns all that it printed with the columns closed up.
func diagnose(t *testing.T, given settings, wantExit int) string {
	t.Helper()
	tally := testenv.NewTally(t, given, "doctor")
	if exit := tally.Run(); exit != wantExit {
		t.Errorf("exit code %d, want %d:\n%s", exit, wantExit, tally.Output())
	}
	return strings.Join(strings.Fields(tally.Output()+tally.Log()), " ")
}

func TestDoctorPassesASoundDeploymentAndChangesNoKey(t *testing.T) {
	t.Parallel()
	blog, _ := startBlog(t)
	redis := testenv.StartRedis(t, "--appendonly", "yes")
	serveFrom(t, redis.URL(), nil).view("/posts/a/", "a-reader-of-a").counts()
	before := dumpWithExpiries(t, redis)
	if len(before) == 0 {
		t.Fatal("nothing was stored")
	}

	report := diagnose(t, settings{"REDIS_URL": redis.URL(), "TALLY_SITE_URL": blog}, 0)
	mentions(t, report, "ok settings", "ok connection", "ok eviction", "ok persistence",
		`ok layout site "default" has layout 1`, "ok scripts", "ok hosts", "ok site", `"Home"`)
	omits(t, report, "warning", "fix:")
	if diff := cmp.Diff(before, dumpWithExpiries(t, redis)); diff != "" {
		t.Error(diff)
	}
}

func TestDoctorJudgesHowRedisIsSetUp(t *testing.T) {
	t.Parallel()
	const durable, user = "--appendonly yes ", "--user default on nopass ~* +@all "
	for name, tt := range map[string]struct {
		args string
		exit int
		says []string
	}{
		"no persistence": {"", 1, []string{"fault persistence", "appendonly"}},
		"snapshots":      {"--save 60 1", 0, []string{"warning persistence", "snapshots"}},
		"any key evicts": {durable + "--maxmemory-policy allkeys-lru", 1, []string{"fault eviction", "noeviction"}},
		"some evict":     {durable + "--maxmemory-policy volatile-lru", 0, []string{"warning eviction", "daily rankings"}},
		"no CONFIG":      {user + "-config", 0, []string{"ok eviction", "disk could not be seen"}},
		"no INFO":        {user + "-info -config", 0, []string{"policy could not be seen", "disk could not be seen", "ok scripts"}},
		"no scripts":     {durable + user + "-@scripting", 1, []string{"fault scripts", "lacks a right"}},
		"no PFADD":       {durable + user + "-pfadd", 1, []string{"fault scripts", "lacks a right"}},
		"full":           {durable + "--maxmemory 1", 1, []string{"fault scripts", "maxmemory"}},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			redis := testenv.StartRedis(t, strings.Fields(tt.args)...)
			mentions(t, diagnose(t, settings{"REDIS_URL": redis.URL()}, tt.exit), tt.says...)
			if left := dumpWithExpiries(t, redis); len(left) > 0 {
				t.Errorf("keys are left: %v", left)
			}
		})
	}
}

func TestDoctorExplainsSettingsWithoutShowingSecrets(t *testing.T) {
	t.Parallel()
	const password = "n0t-for-any-screen"
	blog, _ := startBlog(t)
	redis := testenv.StartRedis(t, "--requirepass", "another")
	withoutAuth := testenv.StartRedis(t, "--rename-command", "AUTH", "", "--rename-command", "HELLO", "")
	for name, tt := range map[string]struct {
		given settings
		says  []string
	}{
		"nothing set":     {nil, []string{"fault connection", "set REDIS_URL", "warning hosts", "set TALLY_HOSTS"}},
		"wrong password":  {settings{"REDIS_URL": "redis://default:" + password + "@" + redis.Addr}, []string{"fault connection", "password"}},
		"no AUTH command": {settings{"REDIS_URL": "redis://:" + password + "@" + withoutAuth.Addr}, []string{"fault connection", "unknown command"}},
		"misspelt names":  {settings{"TALLY_HOST": "a", "TALLY_REDIS_URL": password}, []string{"is TALLY_HOSTS", "is REDIS_URL"}},
		"unreadable site": {settings{"TALLY_SITE_URL": blog + "/gone/"}, []string{"warning site", "404"}},
		"only wildcards":  {settings{"TALLY_HOSTS": "*.example.com"}, []string{"warning site", "set TALLY_SITE_URL"}},
		"two mistakes": {
			settings{"REDIS_URL": "redis://:" + password + "%@" + redis.Addr, "TALLY_TIMEZONE": "Mars"},
			[]string{"fault settings REDIS_URL", "fault settings TALLY_TIMEZONE"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			given := settings{"TALLY_API_KEY": apiKey}
			maps.Copy(given, tt.given)
			report := diagnose(t, given, 1)
			mentions(t, report, tt.says...)
			omits(t, report, password, apiKey)
		})
	}
}

func TestDoctorNamesTheBrokenLineOfDotenv(t *testing.T) {
	t.Parallel()
	tally := testenv.NewTally(t, nil, "doctor")
	if err := os.WriteFile(filepath.Join(tally.Dir, ".env"), []byte("\nTALLY_API_KEY='"+apiKey), 0o600); err != nil {
		t.Fatal(err)
	}
	if exit := tally.Run(); exit != 1 {
		t.Errorf("exit code %d", exit)
	}
	mentions(t, tally.Output(), "fault", ".env: line 2")
	omits(t, tally.Output()+tally.Log(), apiKey)
}

func TestDoctorFindsANewerLayout(t *testing.T) {
	t.Parallel()
	redis := testenv.StartRedis(t, "--appendonly", "yes")
	redis.Client.HSet(t.Context(), "tally:{default}:counts", "layout", 99)
	mentions(t, diagnose(t, settings{"REDIS_URL": redis.URL()}, 1), "fault layout", "99", "upgrade Tally")
}
