package e2e

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"github.com/tally/tally/internal/testenv"
)

// image is the Dockerfile's last stage, laid out in a folder. All but what the stage gives away
// belongs to root, so its user can write no more than under Compose's read_only.
type image struct {
	t               *testing.T
	root, workdir   string
	user            syscall.Credential
	entrypoint, cmd []string
}

// buildImage runs the Dockerfile's build script and follows its last stage. It fails on an instruction that it cannot follow.
func buildImage(t *testing.T) *image {
	t.Helper()
	first, last, _ := strings.Cut(textOf(t, "../Dockerfile"), "\nFROM scratch\n")
	mentions(t, first, "\nRUN sh image/build.sh /image\n")
	buildStage := t.TempDir()
	outputOf(t, exec.Command("env", "-C", "..", "sh", "image/build.sh", buildStage+"/image"))

	m := &image{t: t, root: filepath.Join(t.TempDir(), "root")}
	for line := range strings.Lines(last) {
		var err error
		switch instruction, rest, _ := strings.Cut(strings.TrimSpace(line), " "); instruction {
		case "", "#", "EXPOSE":
		case "COPY":
			m.copyFrom(buildStage, rest)
		case "USER":
			_, err = fmt.Sscanf(rest, "%d:%d", &m.user.Uid, &m.user.Gid)
		case "WORKDIR":
			m.workdir = rest
		case "ENTRYPOINT":
			err = json.Unmarshal([]byte(rest), &m.entrypoint)
		case "CMD":
			err = json.Unmarshal([]byte(rest), &m.cmd)
		default:
			t.Fatalf("teach this test the Dockerfile's %s", instruction)
		}
		if err != nil {
			t.Fatalf("%s: %v", line, err)
		}
	}
	return m
}

// copyFrom follows COPY --from=build [--chown=OWNER] SOURCE TARGET.
func (m *image) copyFrom(buildStage, arguments string) {
	words, owner := strings.Fields(strings.TrimPrefix(arguments, "--from=build ")), "0:0"
	if given, ok := strings.CutPrefix(words[0], "--chown="); ok {
		words, owner = words[1:], given
	}
	outputOf(m.t, exec.Command("cp", "-aT", buildStage+words[0], m.root+words[1]))
	outputOf(m.t, exec.Command("chown", "-R", owner, m.root+words[1]))
}

// command is `docker run IMAGE ARGS`, with no /dev, /proc or C library around it.
func (m *image) command(env []string, args ...string) *exec.Cmd {
	if len(args) == 0 {
		args = m.cmd
	}
	process := exec.Command(m.entrypoint[0], append(m.entrypoint[1:], args...)...)
	process.Dir, process.Env = m.workdir, env
	process.SysProcAttr = &syscall.SysProcAttr{Chroot: m.root, Credential: &m.user, Pdeathsig: syscall.SIGKILL}
	return process
}

// serve starts the image's own command. stop ends it as Docker would.
func (m *image) serve(env []string) (c client, stop func()) {
	port := strconv.Itoa(testenv.FreePort(m.t))
	process := m.command(append(env, "TALLY_BIND=127.0.0.1", "PORT="+port))
	process.Stderr = m.t.Output()
	if err := process.Start(); err != nil {
		m.t.Fatal(err)
	}
	m.t.Cleanup(func() { _, _ = process.Process.Kill(), process.Wait() }) // it may have been stopped already
	c = connect(m.t, &testenv.Tally{URL: "http://127.0.0.1:" + port})
	testenv.Eventually(m.t, "the image to listen", func() bool {
		response, err := c.http.Get(c.tally.URL + "/healthz")
		return err == nil && response.Body.Close() == nil
	})
	return c, func() {
		if err := errors.Join(process.Process.Signal(syscall.SIGTERM), process.Wait()); err != nil {
			m.t.Fatal(err)
		}
	}
}

func outputOf(t *testing.T, process *exec.Cmd) string {
	t.Helper()
	output, err := process.CombinedOutput()
	if err != nil {
		t.Fatalf("%v: %v\n%s", process, err, output)
	}
	return string(output)
}

func textOf(t *testing.T, file string) string {
	t.Helper()
	text, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func TestImageServesImportsAndArchivesAsItsUserInAnEmptyRoot(t *testing.T) {
	testenv.OnlyInCI(t)
	t.Parallel()
	if os.Geteuid() != 0 {
		const lack = "chroot needs root: run this test as root"
		if os.Getenv("CI") == "true" {
			t.Fatal(lack)
		}
		t.Skip(lack)
	}
	m, redis := buildImage(t), testenv.StartRedis(t)
	if m.user.Uid == 0 {
		t.Error("the image runs as root")
	}
	mentions(t, textOf(t, m.root+"/etc/passwd"), "root:x:0:0:", fmt.Sprintf(":x:%d:%d:", m.user.Uid, m.user.Gid))
	mentions(t, textOf(t, m.root+"/etc/group"), fmt.Sprintf(":x:%d:", m.user.Gid))
	mentions(t, textOf(t, m.root+"/etc/ssl/certs/ca-certificates.crt"), "BEGIN CERTIFICATE")

	env := []string{
		"REDIS_URL=" + redis.URL(), "TALLY_ARCHIVE_URL=sqlite:/data/archive.db", "TALLY_TIMEZONE=Asia/Shanghai", "TALLY_ADMIN_TOKEN=" + adminToken,
	}
	tally := func(args ...string) string { return outputOf(t, m.command(env, args...)) }
	c, stop := m.serve(env)
	mentions(t, c.statusPage(), "Redis answers")
	c.view("/1/", "ann").counts()
	c.asOwner().upload("name=old", "path,views\n/1/,20\n").succeeds()
	stop()

	table := "path,views\n" + strings.Join(numbered("/posts/%d/,3\n", 5000), "")
	if err := os.WriteFile(m.root+"/export.csv", []byte(table), 0o644); err != nil {
		t.Fatal(err)
	}
	tally("import", "--add", "/export.csv")
	tally("export", "--output", "backup.jsonl")
	tally("export", "--csv", "--output", "/tmp/pages.csv") // shows that SQLite could write there too
	mentions(t, textOf(t, m.root+"/data/backup.jsonl"), "/posts/4999/")

	redis.Do("FLUSHALL")
	mentions(t, tally("restore", "--archive"), "got back 15021 views")
	redis.Do("FLUSHALL")
	tally("restore", "backup.jsonl")
	tally("restore", "--archive") // which has nothing to add, and takes up its copying again
	c, _ = m.serve(env)
	c.view("/1/", "bob").shows(object{"views": 22, "sitePv": 15022})
}
