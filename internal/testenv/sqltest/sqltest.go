// Package sqltest gives tests empty databases on real servers. Each server starts once,
// on loopback, so a package that uses one must call testenv.Main.
package sqltest

import (
	"crypto/rand"
	"database/sql"
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	_ "github.com/go-sql-driver/mysql" // the driver "mysql"
	_ "github.com/jackc/pgx/v5/stdlib" // the driver "pgx"
	_ "modernc.org/sqlite"             // the driver "sqlite"
)

// Database is one test's own.
type Database struct {
	*sql.DB        // for looking at the tables
	URL     string // the value for TALLY_ARCHIVE_URL
}

// Each runs a test on every kind of database, side by side.
func Each(t *testing.T, test func(*testing.T, Database)) {
	t.Parallel()
	for name, create := range map[string]func(testing.TB) Database{"postgres": Postgres, "mariadb": MariaDB, "sqlite": SQLite} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			test(t, create(t))
		})
	}
}

// SQLite names a file that does not exist yet.
func SQLite(t testing.TB) Database {
	file := filepath.Join(t.TempDir(), "my archive.db")
	return Database{open(t, "sqlite", file+"?_pragma=busy_timeout(30000)"), "sqlite:" + file}
}

// Postgres creates a schema, which is much quicker than a database, and makes it the default.
func Postgres(t testing.TB) Database {
	name := newName()
	address := postgres(t) + "&search_path=" + name
	db := open(t, "pgx", address)
	execute(t, db, "CREATE SCHEMA "+name)
	return Database{db, address}
}

// MariaDB creates a database, and a user whose password a URL must escape.
func MariaDB(t testing.TB) Database {
	name, host := newName(), mariaDB(t)
	execute(t, open(t, "mysql", "root@tcp("+host+")/?multiStatements=true"),
		fmt.Sprintf("CREATE DATABASE %[1]s; GRANT ALL ON %[1]s.* TO %[1]s@'127.0.0.1' IDENTIFIED BY 'p@ss/w:rd'", name))
	return Database{open(t, "mysql", "root@tcp("+host+")/"+name), fmt.Sprintf("mysql://%[1]s:p%%40ss%%2Fw%%3Ard@%s/%[1]s", name, host)}
}

func newName() string { return "t" + strings.ToLower(rand.Text()[:12]) }

func open(t testing.TB, driver, source string) *sql.DB {
	db, err := sql.Open(driver, source)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { db.Close() })
	return db
}

func execute(t testing.TB, db *sql.DB, statement string) {
	if _, err := db.Exec(statement); err != nil {
		t.Fatal(err)
	}
}
