// Package archive keeps a copy of Tally's numbers in an SQL database, and brings them back.
//
// Each archived figure is what Redis holds plus what Redis once held and lost. So whatever
// lowers a figure in Redis on purpose lowers it here too, and a loss does not.
package archive

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"strings"

	"github.com/tally/tally/internal/page"
	"github.com/tally/tally/store"
)

// Archive joins a store to a database. It holds a connection only while it works.
type Archive struct {
	URL   string // secret; as config has checked it
	Store *store.Store
	Pages *page.Namer // gives each page its slug
}

// Sync copies every site that Redis has.
func (a *Archive) Sync(ctx context.Context) error {
	return a.withDatabase(ctx, func(ctx context.Context, db *database) error {
		names, err := a.Store.SiteNames(ctx)
		if err != nil {
			return err
		}
		for _, name := range names {
			if err := a.syncSite(ctx, db, name, changed{everything: true}); err != nil {
				return err
			}
		}
		return nil
	})
}

func (a *Archive) syncSite(ctx context.Context, db *database, name string, what changed) error {
	return a.withSite(ctx, db, name, what, func(s *lockedSite) error { return s.sync(ctx, what) })
}

func (a *Archive) withDatabase(ctx context.Context, work func(context.Context, *database) error) error {
	db, err := open(ctx, a.URL)
	if err == nil {
		defer db.Close()
		err = work(store.ForOwner(ctx), db)
	}
	if err != nil {
		return fmt.Errorf("the archive at TALLY_ARCHIVE_URL: %w", withoutPassword(err, a.URL))
	}
	return nil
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
