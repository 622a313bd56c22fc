package sqltest

import (
	"database/sql"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"testing"

	"github.com/tally/tally/internal/testenv"
)

// server is where a running server is reached.
type server string

func (s server) URL() string { return string(s) }

var postgres = testenv.Shared(func(t testing.TB) server {
	initdb := "initdb"
	if offPath, _ := filepath.Glob("/usr/lib/postgresql/*/bin/initdb"); len(offPath) > 0 { // as Debian installs it
		initdb = offPath[len(offPath)-1]
	}
	initdb = testenv.Program(t, initdb)
	dir, port := dataDir(t), strconv.Itoa(testenv.FreePort(t))
	run(t, dir, initdb, "-D", dir, "-U", "tally", "--auth=trust", "--encoding=UTF8", "--no-locale", "--no-sync")
	address := "postgres://tally@127.0.0.1:" + port + "/postgres?sslmode=disable"
	start(t, dir, open(t, "pgx", address), filepath.Join(filepath.Dir(initdb), "postgres"),
		"-D", dir, "-h", "127.0.0.1", "-p", port, "-k", "", "-F")
	return server(address)
})

var mariaDB = testenv.Shared(func(t testing.TB) server {
	install, daemon := testenv.Program(t, "mariadb-install-db"), "/usr/sbin/mariadbd" // on only root's PATH
	if _, err := os.Stat(daemon); err != nil {
		daemon = testenv.Program(t, "mariadbd")
	}
	dir, port := dataDir(t), strconv.Itoa(testenv.FreePort(t))
	options := []string{"--no-defaults", "--datadir=" + dir, "--innodb-log-file-size=8M", "--innodb-flush-log-at-trx-commit=0"}
	run(t, dir, install, append(options, "--auth-root-authentication-method=normal", "--skip-test-db")...)
	host := "127.0.0.1:" + port
	start(t, dir, open(t, "mysql", "root@tcp("+host+")/"), daemon,
		append(options, "--bind-address=127.0.0.1", "--port="+port, "--socket=socket", "--skip-name-resolve")...)
	return server(host)
})

// dataDir is no TempDir, because the server's user could not reach that.
func dataDir(t testing.TB) string {
	dir, err := os.MkdirTemp("", "tally-sql-")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { os.RemoveAll(dir) })
	if os.Geteuid() == 0 {
		if err := os.Chown(dir, nobody, nobody); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

// nobody runs the servers when root runs the tests, which PostgreSQL insists on.
const nobody = 65534

func command(dir, program string, args []string) *exec.Cmd {
	process := exec.Command(program, args...)
	process.Dir = dir
	confine(process)
	return process
}

func run(t testing.TB, dir, program string, args ...string) {
	if output, err := command(dir, program, args).CombinedOutput(); err != nil {
		t.Fatalf("%s: %v\n%s", program, err, output)
	}
}

func start(t testing.TB, dir string, db *sql.DB, program string, args ...string) {
	process := command(dir, program, args)
	if err := process.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		_ = process.Process.Kill() // it may be dead already
		_ = process.Wait()
	})
	testenv.Eventually(t, program+" to answer", func() bool { return db.Ping() == nil })
}
