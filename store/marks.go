package store

import (
	"context"

	"github.com/redis/go-redis/v9"
)

// Marks tell a copy of the site what has happened to it.
type Marks struct {
	Archived int64 // where the archive left it; lower after Redis has lost data
	Edits    int64 // grows with each of the owner's writes
	Loads    int64 // grows with those that bring numbers in: imports and restores
}

// Marks returns the marks, and the site's record at that moment.
func (s *Site) Marks(ctx context.Context) (marks Marks, site Record, err error) {
	err = s.withSetup(ctx, func(setup *setup) error {
		values, err := s.fieldsUnder(ctx, setup, fieldArchived, fieldEdits, fieldLoads, fieldSite)
		if err == nil {
			marks, site = Marks{number(values[0]), number(values[1]), number(values[2])}, Record(values[3])
		}
		return err
	})
	return marks, site, err
}

// MarkArchived moves the archive's mark, unless it is no longer at from, or the site does not exist.
func (s *Site) MarkArchived(ctx context.Context, from, to int64) (bool, error) {
	return writeFor(ctx, s.store.link, func(ctx context.Context, c redis.Cmdable) (bool, error) {
		return markScript.Run(ctx, c, []string{s.keys.counts()}, from, to).Bool()
	})
}
