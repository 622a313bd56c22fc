package archive

import (
	"context"

	"github.com/tally/tally/store"
)

// Restored is what one site got back.
type Restored struct {
	Site             string
	Pages            int
	Views, Reactions int64
}

// Restore adds to Redis what it has lost, for every site in the archive. It is safe to repeat.
func (a *Archive) Restore(ctx context.Context) (sites []Restored, err error) {
	err = a.withDatabase(ctx, func(ctx context.Context, db *database) error {
		var name string
		var names []string
		err := db.transact(ctx, func(t transaction) error {
			return t.each(ctx, []any{&name}, func() { names = append(names, name) }, "SELECT site FROM tally_sites ORDER BY site")
		})
		if err != nil {
			return err
		}
		for _, name := range names {
			// Committed by itself, so that a restore that breaks off can tell new counts from those brought back.
			if err := a.syncSite(ctx, db, name, changed{everything: true}); err != nil {
				return err
			}
			restored := Restored{Site: name}
			if err := a.withSite(ctx, db, name, changed{}, func(s *lockedSite) error { return s.restore(ctx, &restored) }); err != nil {
				return err
			}
			sites = append(sites, restored)
		}
		return nil
	})
	return sites, err
}

func (s *lockedSite) restore(ctx context.Context, restored *Restored) error {
	// Another restore may have had the lock in between.
	if err := s.sync(ctx, changed{}); err != nil {
		return err
	}
	if err := s.restorePages(ctx, restored); err != nil {
		return err
	}
	if own := s.own.addition(store.SiteEntry); own.Record != "" {
		if err := s.numbers.Add(ctx, []store.Addition{own}); err != nil {
			return err
		}
		restored.Views += own.Record.Views()
	}
	for _, metric := range metrics {
		if err := s.restoreDays(ctx, metric); err != nil {
			return err
		}
	}
	if s.lostRules != "" {
		if err := s.numbers.ChangeRules(ctx, s.withLostRules); err != nil {
			return err
		}
	}
	// Old paths have counted by themselves while their rules were gone.
	if _, err := s.numbers.Settle(ctx); err != nil {
		return err
	}

	if err := s.readMarks(ctx, changed{}); err != nil {
		return err
	}
	if s.held.Marks.Archived != s.seen.Archived {
		return errOvertaken
	}
	s.absorb = true
	return s.sync(ctx, changed{everything: true})
}

func (s *lockedSite) restorePages(ctx context.Context, restored *Restored) error {
	for after := ""; ; {
		pages, err := s.selectPages(ctx, " AND lost <> '' AND path > ? ORDER BY path LIMIT ?", []any{s.name, after, batch})
		if err != nil || len(pages) == 0 {
			return err
		}
		additions := make([]store.Addition, len(pages))
		for i, p := range pages {
			figures := p.account()
			additions[i], after = figures.addition(p.path), p.path
			restored.Pages++
			restored.Views += figures.lost["views"]
			for name, count := range figures.lost {
				if store.IsKind(name) {
					restored.Reactions += count
				}
			}
		}
		if err := s.numbers.Add(ctx, additions); err != nil {
			return err
		}
	}
}

func (s *lockedSite) restoreDays(ctx context.Context, metric store.Metric) error {
	totals, err := s.readTotals(ctx, metric, "")
	if err != nil {
		return err
	}
	for day := range totals {
		total := store.DayTotal{Day: store.Day(day), Metric: metric, Total: totals[day].lost}
		var scores []store.Score
		if total.Day >= s.oldestRanked() {
			lost, err := s.readFigures(ctx, "SELECT path, total, lost"+ofRanking+" AND lost <> 0", []any{s.name, metric, total.Day})
			if err != nil {
				return err
			}
			for path, f := range lost {
				scores = append(scores, store.Score{Path: path, Score: f.lost})
			}
		}
		if total.Total != 0 || len(scores) > 0 {
			if err := s.numbers.AddDay(ctx, total, scores); err != nil {
				return err
			}
		}
	}
	return nil
}
