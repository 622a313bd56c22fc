package archive

import (
	"database/sql"
	"net/url"
	"strings"

	"github.com/go-sql-driver/mysql"
	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/stdlib"
	_ "modernc.org/sqlite" // the driver "sqlite"
)

// dialect is all that differs between the databases.
type dialect struct {
	connect      func(address string) (*sql.DB, error)
	numbered     bool   // placeholders are $1, $2 and so on
	onConflict   string // what follows an INSERT to make it replace the row that has the same {key}
	inserted     string // how that clause names the new value of a {column}
	lockSchema   string // makes other instances wait while this one creates the tables
	limitSilence string // has the server end a transaction that sends nothing for %d seconds
	longText     string // the type of a text without bounds
	unbounded    bool   // a VARCHAR takes any length
	collation    string // asks for a collation that compares exactly, where the default does not
}

const onConflict = "ON CONFLICT ({key}) DO UPDATE SET"

var postgres = dialect{
	connect: connectPostgres, numbered: true, onConflict: onConflict, inserted: "excluded.{column}", longText: "TEXT",
	lockSchema:   "SELECT pg_advisory_xact_lock(hashtext('tally_schema'))",
	limitSilence: "SET LOCAL idle_in_transaction_session_timeout = '%ds'",
}

// dialects is keyed by the scheme of the URL.
var dialects = map[string]dialect{
	"postgres":   postgres,
	"postgresql": postgres,
	"sqlite":     {connect: connectSQLite, onConflict: onConflict, inserted: "excluded.{column}", longText: "TEXT", unbounded: true},
	"mysql": {
		connect: connectMySQL, onConflict: "ON DUPLICATE KEY UPDATE", inserted: "VALUES({column})", longText: "LONGTEXT",
		limitSilence: "SET SESSION wait_timeout = %d",
		// MySQL's and MariaDB's. The one they share, utf8mb4_bin, ignores trailing spaces.
		collation: `SELECT MAX(collation_name) FROM information_schema.collations
			WHERE collation_name IN ('utf8mb4_0900_bin', 'utf8mb4_nopad_bin')`,
	},
}

func connectPostgres(address string) (*sql.DB, error) {
	cfg, err := pgx.ParseConfig(address)
	if err != nil {
		return nil, err
	}
	// A prepared statement keeps the plan that suited an empty table, and then reads the whole site for each batch.
	if cfg.DefaultQueryExecMode == pgx.QueryExecModeCacheStatement {
		cfg.DefaultQueryExecMode = pgx.QueryExecModeCacheDescribe
	}
	return stdlib.OpenDB(*cfg), nil
}

func connectSQLite(address string) (*sql.DB, error) {
	file := strings.TrimPrefix(strings.TrimPrefix(address, "sqlite:"), "//")
	return sql.Open("sqlite", "file:"+url.PathEscape(file)+"?_txlock=immediate&_pragma=busy_timeout(30000)")
}

func connectMySQL(address string) (*sql.DB, error) {
	u, err := url.Parse(address)
	if err != nil {
		return nil, err
	}
	cfg, err := mysql.ParseDSN("tcp(" + u.Host + ")" + u.EscapedPath() + "?" + u.Query().Encode())
	if err != nil {
		return nil, err
	}
	cfg.User = u.User.Username()
	cfg.Passwd, _ = u.User.Password()
	cfg.InterpolateParams = true // one round trip for a statement, not three
	cfg.Logger = &mysql.NopLogger{}
	connector, err := mysql.NewConnector(cfg)
	if err != nil {
		return nil, err
	}
	return sql.OpenDB(connector), nil
}
