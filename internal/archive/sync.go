package archive

import (
	"cmp"
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"slices"

	"github.com/tally/tally/store"
	"github.com/tally/tally/store/conn"
)

var (
	// errOvertaken means that what was read from Redis may not fit together.
	errOvertaken = errors.New("the numbers kept being corrected while they were read")
	errRestoring = errors.New("a restore is running or was interrupted, and copying waits for it to be finished")
)

// ErrNotServed is why a command leaves alone a Redis that no server has synced with this archive:
// it may be a rehearsal, or the setting may have a typo.
var ErrNotServed = errors.New("the archive gets this change once a server has counted a reader on this Redis")

// SyncCorrection copies a site after a command has changed it.
func (a *Archive) SyncCorrection(ctx context.Context, name string) error {
	return a.sync(ctx, name, false)
}

func (a *Archive) sync(ctx context.Context, name string, isServed bool) error {
	var stopped error // which must not undo the transaction
	attempt := func(ctx context.Context, s *lockedSite) error {
		switch {
		case s.held.LastRestore.IsUnfinished():
			return errRestoring
		case !s.isOwn():
			if stopped = (Stopped{name}); isServed && s.version1 == nil { // the column is for those who watch for a loss with SQL
				return s.exec(ctx, "UPDATE tally_pages SET lost_views = views WHERE site = ? AND lost_views <> views", name)
			}
			return nil
		case s.held.Secret == "":
			return nil
		case !isServed && (s.held.Mark.IsFromRestore() || (s.last.Token == "" && s.held.Mark.Token != "")):
			stopped = ErrNotServed
			return nil
		}
		return s.copy(ctx)
	}
	return a.withDatabase(ctx, func(ctx context.Context, db *sqlDatabase) (err error) {
		for range 3 {
			if err = a.withSite(ctx, db, name, attempt); !errors.Is(err, errOvertaken) {
				break
			}
		}
		return cmp.Or(err, stopped)
	})
}

// isCorrected reports whether more than readers' writes may have happened since the last sync.
func (s *lockedSite) isCorrected() bool {
	return s.held.Edits != s.last.Edits || s.held.Mark.Token != s.last.Token || s.last.Token == ""
}

// isFullPassDue is true once a day too, for the titles.
func (s *lockedSite) isFullPassDue() bool { return s.isCorrected() || s.last.Day != s.store.Today() }

// copy makes the archive say what Redis says. Short of a full pass, today's rankings tell which pages to read.
func (s *lockedSite) copy(ctx context.Context) error {
	var changed []string
	for days := range slices.Chunk(s.daysToCopy(), len(store.Metrics)) {
		rankings, err := s.numbers.DayRankings(ctx, days...)
		for _, ranking := range rankings {
			var paths []string
			if err == nil {
				paths, err = s.copyDay(ctx, ranking)
			}
			if !s.isFullPassDue() {
				changed = append(changed, paths...)
			}
		}
		if err != nil {
			return err
		}
	}
	slices.Sort(changed)
	err := s.copyChanged(ctx, slices.Compact(changed))
	if err == nil && s.isFullPassDue() {
		err = s.copyAllPages(ctx)
	}
	if err == nil && s.isCorrected() {
		err = cmp.Or(s.copyImports(ctx), s.noteShown(ctx))
	}
	if err != nil {
		return err
	}
	return s.mark(ctx)
}

// copyChanged holds a few thousand pages at a time, however many have changed.
func (s *lockedSite) copyChanged(ctx context.Context, paths []string) error {
	for paths := range slices.Chunk(paths, conn.Chunk) {
		entries, err := s.numbers.Entries(ctx, paths)
		if err == nil {
			err = s.copyPages(ctx, entries, false)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// mark comes after the last read. So a Redis that has the new mark has all that was read.
func (s *lockedSite) mark(ctx context.Context) error {
	mark, held := store.Mark{Syncs: s.last.Syncs + 1, Token: rand.Text(), Previous: s.last.Token, At: s.store.Now().Unix()}, s.held
	if moved, err := s.numbers.MoveMark(ctx, held, mark); !moved {
		return cmp.Or(err, errOvertaken)
	}
	origins := slices.Compact(slices.Sorted(slices.Values(append(held.Origins(), s.last.Origins...))))
	last, err := json.Marshal(lastSync{mark.Syncs, mark.Token, origins, held.Edits, s.store.Today()})
	return cmp.Or(err, s.put(ctx, syncsTable, []any{s.name, string(last)}),
		s.exec(ctx, "UPDATE tally_pages SET lost_views = 0 WHERE site = ? AND lost_views <> 0", s.name),
		s.exec(ctx, `UPDATE tally_sites SET views = (SELECT COALESCE(SUM(views), 0) FROM tally_pages WHERE site = ?) + ?,
			uniques = ?, figures = ?, rules = ? WHERE site = ?`,
			s.name, held.Site.ExtraViews(), held.Site.Uniques(), held.Site, held.Overrides.String(), s.name))
}
