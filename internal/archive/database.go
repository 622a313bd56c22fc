package archive

import (
	"context"
	"database/sql"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"
)

const (
	// connectTimeout leaves time for a database that sleeps when idle.
	connectTimeout = 20 * time.Second
	// longestSilence is how long the database waits on an open transaction. Then it frees the locks of an instance that was frozen.
	longestSilence = 3 * time.Minute
	// batch is the most rows in one statement.
	batch = 500
	// stride is the most paths that one step of a walk holds. Redis looks up as many with one command.
	stride = 5000
)

type sqlDatabase struct {
	*sql.DB
	dialect        dialect
	longestSilence time.Duration
}

// open connects, and creates the tables if they are missing.
func open(ctx context.Context, address string) (*sqlDatabase, error) {
	scheme, _, _ := strings.Cut(address, ":")
	pool, err := dialects[scheme].connect(address)
	if err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(ctx, connectTimeout)
	defer cancel()
	db := &sqlDatabase{pool, dialects[scheme], longestSilence}
	if err = db.PingContext(ctx); err == nil {
		err = db.ensureSchema(ctx)
	}
	if err != nil {
		db.Close()
		return nil, err
	}
	return db, nil
}

// transact commits if work succeeds.
func (db *sqlDatabase) transact(ctx context.Context, work func(transaction) error) error {
	tx, err := db.BeginTx(ctx, &sql.TxOptions{Isolation: sql.LevelReadCommitted})
	if err != nil {
		return err
	}
	defer func() { _ = tx.Rollback() }() // does nothing after a commit
	if limit := db.dialect.limitSilence; limit != "" {
		if _, err := tx.ExecContext(ctx, fmt.Sprintf(limit, int(db.longestSilence.Seconds()))); err != nil {
			return err
		}
	}
	if err := work(transaction{tx, db.dialect}); err != nil {
		return err
	}
	return tx.Commit()
}

// transaction runs statements whose placeholders are question marks.
type transaction struct {
	tx      *sql.Tx
	dialect dialect
}

func (t transaction) exec(ctx context.Context, statement string, args ...any) error {
	_, err := t.tx.ExecContext(ctx, t.translate(statement), args...)
	return err
}

// scan reads the one row of a query.
func (t transaction) scan(ctx context.Context, into []any, query string, args ...any) error {
	return t.each(ctx, into, func() {}, query, args...)
}

// each reads one row after another into the same variables, and calls visit for each.
func (t transaction) each(ctx context.Context, into []any, visit func(), query string, args ...any) error {
	rows, err := t.tx.QueryContext(ctx, t.translate(query), args...)
	if err != nil {
		return err
	}
	defer rows.Close()
	for rows.Next() {
		if err := rows.Scan(into...); err != nil {
			return err
		}
		visit()
	}
	return rows.Err()
}

// put inserts or replaces rows, each with the table's key columns and then its others.
func (t transaction) put(ctx context.Context, into sqlTable, rows ...[]any) error {
	columns := slices.Concat(into.key, into.values)
	var updates []string
	for _, column := range into.values {
		updates = append(updates, column+" = "+strings.ReplaceAll(t.dialect.inserted, "{column}", column))
	}
	if updates == nil { // the clause needs one, and it takes the row's lock
		updates = []string{fmt.Sprintf("%[2]s = %[1]s.%[2]s", into.name, into.key[0])}
	}
	onConflict := strings.ReplaceAll(t.dialect.onConflict, "{key}", strings.Join(into.key, ", "))
	for rows := range slices.Chunk(rows, batch) {
		statement := fmt.Sprintf("INSERT INTO %s (%s) VALUES %s %s %s", into.name, strings.Join(columns, ", "),
			list("("+list("?", len(columns))+")", len(rows)), onConflict, strings.Join(updates, ", "))
		if err := t.exec(ctx, statement, slices.Concat(rows...)...); err != nil {
			return err
		}
	}
	return nil
}

func (t transaction) translate(statement string) string {
	if !t.dialect.numbered {
		return statement
	}
	var numbered strings.Builder
	for i, part := range strings.Split(statement, "?") {
		if i > 0 {
			numbered.WriteString("$" + strconv.Itoa(i))
		}
		numbered.WriteString(part)
	}
	return numbered.String()
}

// list repeats an item, with commas between.
func list(item string, n int) string { return strings.Join(slices.Repeat([]string{item}, n), ", ") }

// among extends a WHERE clause, which has these arguments, to pick out some values of a column.
func among(column string, values []string, args ...any) (clause string, all []any) {
	all = slices.Clone(args)
	for _, value := range values {
		all = append(all, value)
	}
	return " AND " + column + " IN (" + list("?", len(values)) + ")", all
}
