package archive

import (
	"cmp"
	"context"

	"github.com/tally/tally/internal/refusal"
	"github.com/tally/tally/store"
	"github.com/tally/tally/store/record"
)

// ErrEmpty is for a restore that found no site in the archive.
var ErrEmpty = refusal.Mistake("the archive is empty: check that TALLY_ARCHIVE_URL is the one that the server used")

// Lack is how much of a site's archive Redis lacks, which is what a restore adds.
type Lack string

// The lacks.
const (
	LacksAll     Lack = "all"     // Redis was emptied
	LacksSome    Lack = "some"    // it went back to an earlier state, was filled from a backup, or a restore was interrupted
	LacksEvicted Lack = "evicted" // it is the one that the archive mirrors, so it lacks only the rankings that it has evicted, if any
)

// Comparison is a site in the archive and in Redis.
type Comparison struct {
	Site             string
	Pages, HeldPages int
	Views, HeldViews int64
	Lack             Lack
}

// Compare is the preview of Restore. It changes nothing.
func (a *Archive) Compare(ctx context.Context) (sites []Comparison, err error) {
	err = a.eachSite(ctx, func(ctx context.Context, s *lockedSite) error {
		c := Comparison{Site: s.name, HeldPages: s.held.Pages, HeldViews: s.held.Site.Views(), Lack: LacksAll}
		if s.isOwn() {
			c.Lack = LacksEvicted
		} else if s.sharesCounts() {
			c.Lack = LacksSome
		}
		err := cmp.Or(
			s.scan(ctx, []any{&c.Views}, "SELECT views FROM tally_sites WHERE site = ?", s.name),
			s.scan(ctx, []any{&c.Pages}, "SELECT COUNT(*) FROM tally_pages WHERE site = ?", s.name))
		sites = append(sites, c)
		return err
	})
	return sites, err
}

// Restore adds to Redis what it lacks, for every site in the archive. It is safe to repeat.
func (a *Archive) Restore(ctx context.Context) (sites []store.ToppedUp, err error) {
	return sites, a.eachSite(ctx, func(ctx context.Context, s *lockedSite) error {
		restored, err := s.restore(ctx)
		if err == nil {
			sites = append(sites, restored)
		}
		return err
	})
}

func (s *lockedSite) restore(ctx context.Context) (none store.ToppedUp, err error) {
	// A Redis that only a restore has marked may be a rehearsal, and must not be copied.
	if s.isOwn() && !s.held.Mark.IsFromRestore() && !s.held.LastRestore.IsUnfinished() {
		if err := cmp.Or(s.copy(ctx), s.look(ctx)); err != nil {
			return none, err
		}
	}
	from, err := s.readCopy(ctx)
	if err != nil {
		return none, err
	}
	return s.numbers.TopUp(ctx, from)
}

func (s *lockedSite) readCopy(ctx context.Context) (from store.Copy, err error) {
	from = store.Copy{Mark: s.held.Mark, Origins: s.last.Origins, OnlyEvicted: s.isOwn(), Overlap: record.Overlap(s.isOwn() || s.sharesCounts())}
	if !s.isOwn() {
		from.Mark = store.Mark{Syncs: s.last.Syncs, Previous: s.last.Token}
	}
	figures, total := "figures", "total"
	if s.version1 != nil && s.version1.isExact && !s.isOwn() {
		figures, total, from.Overlap = "lost", "lost", false
	}
	// Which rankings it sends must not change if an interrupted restore is run again a day later.
	oldestRanked := min(s.last.Day, s.store.Today()).Before(store.DaysKept)
	from.Scores = func(day store.DayTotal) (scores []store.Score, err error) {
		if day.Day < oldestRanked {
			return nil, nil
		}
		rows, err := s.readRanking(ctx, day)
		for member, row := range rows {
			if total == "lost" {
				row.total = row.lost
			}
			scores = append(scores, store.Score{Path: member, Score: row.total})
		}
		return scores, err
	}

	var entry store.Entry
	var whole record.Record
	var day store.DayTotal
	site := store.Entry{Path: store.SiteEntry}
	err = cmp.Or(
		s.scan(ctx, []any{&site.Record}, "SELECT COALESCE("+figures+", '') FROM tally_sites WHERE site = ?", s.name),
		s.each(ctx, []any{&entry.Path, &entry.Record, &whole}, func() {
			if entry.Record != whole { // a lost part lacks the notes, such as when the owner set a figure
				entry.Record = entry.Record.Figures().Add(whole.Figures().Notes(), 1).Record()
			}
			from.Pages = append(from.Pages, entry)
		}, "SELECT path, "+figures+", figures FROM tally_pages WHERE site = ? ORDER BY path", s.name),
		s.each(ctx, []any{&day.Day, &day.Metric, &day.Total}, func() { from.Days = append(from.Days, day) },
			"SELECT "+dayAsText+", metric, "+total+" FROM tally_days WHERE site = ? ORDER BY 1, 2", s.name),
	)
	if err == nil && bool(from.Overlap) && !from.OnlyEvicted {
		err = s.readCorrections(ctx, &from)
	}
	// A Redis that is the archive's own has the same imports, unless the owner has changed it since.
	if from.Pages = append(from.Pages, site); err == nil && s.version1 == nil && (!from.OnlyEvicted || s.held.Edits == s.last.Edits) {
		from.Imports, err = s.readImports(ctx)
	}
	if err == nil {
		from.Overrides, err = s.readOverrides(ctx)
	}
	return from, err
}
