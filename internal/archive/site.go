package archive

import (
	"context"
	"encoding/json"
	"slices"

	"github.com/tally/tally/internal/page"
	"github.com/tally/tally/store"
)

// lockedSite is one site on both sides. Its row is locked while it is in use, and Redis is read
// only under that lock, so no instance can write older numbers over newer ones.
type lockedSite struct {
	transaction
	name    string
	store   *store.Store
	numbers *store.Numbers
	namer   *page.Namer

	last     lastSync
	held     store.Status // in Redis
	version1 *version1    // nil unless that version made the last sync
}

// lastSync is kept as JSON in tally_syncs. It has no token before the first.
type lastSync struct {
	Syncs   int64
	Token   string
	Origins []string // of all the counts that the archive has ever had
	Edits   int64
	Day     store.Day
}

func (a *Archive) withSite(ctx context.Context, db *sqlDatabase, name string, work func(context.Context, *lockedSite) error) error {
	return db.transact(ctx, func(t transaction) (err error) {
		s := &lockedSite{transaction: t, name: name, store: a.Store, numbers: a.Store.Site(name), namer: a.Pages}
		if err := s.put(ctx, siteLock, []any{name}); err != nil {
			return err
		}
		if err := s.look(ctx); err != nil {
			return err
		}
		return work(ctx, s)
	})
}

// look reads how things stand on both sides.
func (s *lockedSite) look(ctx context.Context) (err error) {
	var text string
	if err := s.scan(ctx, []any{&text}, "SELECT last_sync FROM tally_syncs WHERE site = ?", s.name); err != nil {
		return err
	}
	if s.held, err = s.numbers.Status(ctx, s.store.LastDays(store.DaysKept)...); err != nil {
		return err
	}
	if s.version1 = nil; text == "" {
		return s.readVersion1(ctx)
	}
	return json.Unmarshal([]byte(text), &s.last)
}

// isOwn reports whether Redis has all that the last sync read.
// A mark names the previous token too, for a sync whose commit failed.
func (s *lockedSite) isOwn() bool {
	token, mark := s.last.Token, s.held.Mark
	return token == "" || token == mark.Token || token == mark.Previous || (s.version1 != nil && s.version1.isOwn && !s.version1.hasLoss)
}

// sharesCounts reports whether some of the archive's counts may be in Redis.
func (s *lockedSite) sharesCounts() bool {
	origins := s.held.Origins()
	if s.mayHaveVersion1Counts() {
		origins = append(origins, unknownOrigin)
	}
	return slices.ContainsFunc(s.last.Origins, func(origin string) bool { return slices.Contains(origins, origin) })
}
