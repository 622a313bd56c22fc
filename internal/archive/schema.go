package archive

import (
	"context"
	_ "embed"
	"fmt"
	"strings"
	"unicode/utf8"
)

// schemaVersion 3 only adds tables to the earlier ones, and leaves the first one's bookkeeping in tally_sites unused.
const schemaVersion = 3

// schema keeps every key within MySQL's 3,072 bytes, at four to a character.
//
//go:embed schema.sql
var schema string

// maxPath is the width of the path columns.
const maxPath = 640

// fits reports whether a page can be archived. A name outgrows the columns if it is mostly
// escapes, or after a merge into a long folder, and one such page must not hold up the rest.
func (t transaction) fits(path string) bool {
	return t.dialect.unbounded || utf8.RuneCountInString(path) <= maxPath
}

// sqlTable names the columns that put writes.
type sqlTable struct {
	name        string
	key, values []string
}

var (
	schemaTable      = sqlTable{"tally_schema", []string{"id"}, []string{"version"}}
	pagesTable       = sqlTable{"tally_pages", []string{"site", "path"}, []string{"slug", "title", "views", "uniques", "lost_views", "figures", "lost"}}
	reactionsTable   = sqlTable{"tally_reactions", []string{"site", "path", "kind"}, []string{"total"}}
	daysTable        = sqlTable{"tally_days", []string{"site", "metric", "day"}, []string{"total", "lost"}}
	pageDaysTable    = sqlTable{"tally_page_days", []string{"site", "metric", "day", "path"}, []string{"total", "lost"}}
	referrersTable   = sqlTable{"tally_referrers", []string{"site", "host", "day", "path"}, []string{"total", "lost"}}
	importsTable     = sqlTable{"tally_imports", []string{"site", "name"}, []string{"record"}}
	sharesTable      = sqlTable{"tally_shares", []string{"site", "name", "path"}, []string{"figures"}}
	correctionsTable = sqlTable{"tally_corrections", []string{"site", "path"}, []string{"sync"}}
	syncsTable       = sqlTable{"tally_syncs", []string{"site"}, []string{"last_sync"}}
	// Putting a site's name alone creates its row or locks it, and changes nothing else.
	siteLock = sqlTable{"tally_sites", []string{"site"}, nil}
)

func (db *sqlDatabase) ensureSchema(ctx context.Context) error {
	var version int
	// Each database has its own error for a missing table. Any other trouble shows again at once.
	if db.QueryRowContext(ctx, "SELECT version FROM tally_schema").Scan(&version) != nil || version < schemaVersion {
		return db.transact(ctx, func(t transaction) error { return t.createTables(ctx) })
	}
	if version > schemaVersion {
		return fmt.Errorf("its tables are of version %d and this Tally knows version %d: upgrade Tally", version, schemaVersion)
	}
	return nil
}

// createTables is safe to repeat. It writes the version last, because MySQL commits each table by itself.
func (t transaction) createTables(ctx context.Context) error {
	if t.dialect.lockSchema != "" {
		if err := t.exec(ctx, t.dialect.lockSchema); err != nil {
			return err
		}
	}
	var options string
	if t.dialect.collation != "" {
		if err := t.scan(ctx, []any{&options}, t.dialect.collation); err != nil {
			return fmt.Errorf("finding an exact collation, which needs MySQL 8.0.17 or MariaDB 10.2: %w", err)
		}
		options = "CHARACTER SET utf8mb4 COLLATE " + options
	}
	statements := strings.NewReplacer("{options}", options, "{long text}", t.dialect.longText).Replace(schema)
	for statement := range strings.SplitSeq(statements, ";") {
		if err := t.exec(ctx, statement); err != nil {
			return err
		}
	}
	return t.put(ctx, schemaTable, []any{1, schemaVersion})
}
