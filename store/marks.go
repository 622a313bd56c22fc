package store

import (
	"context"
	"slices"

	"github.com/redis/go-redis/v9"

	"github.com/tally/tally/internal/rules"
)

// Marks tell a copy of the site what has happened to it.
type Marks struct {
	Archived int64 // where the archive left it; lower after Redis has lost data
	Edits    int64 // grows with each of the owner's writes
	Loads    int64 // grows with those that bring numbers in: imports and restores
}

// A Reading is the marks, and numbers that are no older than they are.
type Reading struct {
	Marks  Marks
	Secret string
	Rules  *rules.Rules
	Site   Record
	Days   []DayTotal // both totals of each day, even if 0
	Pages  []Entry    // those that exist
}

// ReadMarks returns the marks and the site's record, and with the same command some days' totals and pages' records.
func (s *Site) ReadMarks(ctx context.Context, days []Day, paths []string) (r Reading, err error) {
	r.Days = blankTotals(days)
	names := slices.Concat([]string{fieldArchived, fieldEdits, fieldLoads, fieldSite}, mapped(r.Days, DayTotal.field), paths)
	var values []string
	err = s.withSetup(ctx, func(setup *setup) (err error) {
		r.Secret, r.Rules = setup.secret, setup.rules
		values, err = s.fieldsUnder(ctx, setup, names...)
		return err
	})
	if err != nil {
		return Reading{}, err
	}
	r.Marks, r.Site = Marks{number(values[0]), number(values[1]), number(values[2])}, Record(values[3])
	totals, records := values[4:], values[4+len(r.Days):]
	for i := range r.Days {
		r.Days[i].Total = number(totals[i])
	}
	for i, record := range records {
		if record != "" {
			r.Pages = append(r.Pages, Entry{Path: paths[i], Record: Record(record)})
		}
	}
	return r, nil
}

// MarkArchived adds one to the archive's mark, unless the marks are no longer those seen, or the site does not exist.
func (s *Site) MarkArchived(ctx context.Context, seen Marks) (bool, error) {
	return writeFor(ctx, s.store.link, func(ctx context.Context, c redis.Cmdable) (bool, error) {
		return markScript.Run(ctx, c, []string{s.keys.counts()}, seen.Archived, seen.Archived+1, seen.Edits, seen.Loads).Bool()
	})
}
