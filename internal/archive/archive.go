// Package archive keeps a copy of Tally's numbers in an SQL database, and brings them back.
//
// The archive mirrors one Redis, which it knows by the mark that each sync leaves there.
// When it meets a Redis without that mark, it stops copying and says so.
// A restore adds to a Redis what that lacks, and gives it the mark.
package archive

import (
	"context"
	"errors"
	"net/url"
	"strings"

	"github.com/tally/tally/internal/page"
	"github.com/tally/tally/internal/phrase"
	"github.com/tally/tally/store"
	"github.com/tally/tally/store/conn"
)

// Archive joins a store to a database. It holds a connection only while it works.
type Archive struct {
	URL   string // secret; as config has checked it
	Store *store.Store
	Pages *page.Namer // gives each page its slug
}

// Stopped is the error for a site whose Redis is not the one that the archive mirrors.
type Stopped struct{ Site string }

var (
	// HowToRestore tells the owner to restore from the archive.
	HowToRestore = phrase.Fixed("choose “Restore from the archive…” under Manage").OnTerminal("run `tally restore --archive`")
	// Mend is what the owner can do about Stopped.
	Mend = phrase.New("%s, which keeps what was counted since; or put the right Redis back", HowToRestore)
)

func (s Stopped) Error() string { return s.Phrase().String() }

// Phrase implements phrase.Error.
func (s Stopped) Phrase() phrase.Phrase {
	return phrase.New("Redis has lost data of site %q, or is not the one that the archive mirrors, so the archive has stopped copying", s.Site)
}

// Check returns the sites for which the archive has stopped. It changes nothing.
func (a *Archive) Check(ctx context.Context) (stopped []Stopped, err error) {
	return stopped, a.eachSite(ctx, func(_ context.Context, s *lockedSite) error {
		if !s.isOwn() {
			stopped = append(stopped, Stopped{s.name})
		}
		return nil
	})
}

// eachSite does some work on every site in the archive.
func (a *Archive) eachSite(ctx context.Context, work func(context.Context, *lockedSite) error) error {
	return a.withDatabase(ctx, func(ctx context.Context, db *sqlDatabase) error {
		var names []string
		err := db.transact(ctx, func(t transaction) error {
			var name string
			return t.each(ctx, []any{&name}, func() { names = append(names, name) }, "SELECT site FROM tally_sites WHERE rules IS NOT NULL ORDER BY site")
		})
		for _, name := range names {
			if err == nil {
				err = a.withSite(ctx, db, name, work)
			}
		}
		return err
	})
}

func (a *Archive) withDatabase(ctx context.Context, work func(context.Context, *sqlDatabase) error) error {
	db, err := open(ctx, a.URL)
	if err == nil {
		defer db.Close()
		err = work(conn.ForOwner(ctx), db)
	}
	if err == nil || errors.Is(err, conn.ErrUnavailable) || errors.Is(err, ErrNotServed) || errors.As(err, new(Stopped)) {
		return err
	}
	return phrase.Errorf("the archive at TALLY_ARCHIVE_URL: %w", withoutPassword(err, a.URL))
}

// withoutPassword guards against a driver or a server that quotes what it was given.
func withoutPassword(err error, address string) error {
	u, parseErr := url.Parse(address)
	if parseErr != nil {
		return err // the name of a file
	}
	password, _ := u.User.Password()
	_, escaped, _ := strings.Cut(u.User.String(), ":")
	text := err.Error()
	for _, secret := range []string{escaped, password, u.Query().Get("password")} {
		if secret != "" {
			text = strings.ReplaceAll(text, secret, "xxxxx")
		}
	}
	return errors.New(text)
}
