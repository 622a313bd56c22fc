package archive

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"

	"github.com/tally/tally/internal/page"
	"github.com/tally/tally/store"
)

// errOvertaken means that what was read from Redis may not fit together.
var errOvertaken = errors.New("the numbers kept being replaced while they were read: try again when any import or restore has ended")

// attempts leaves room to record a loss, and to be overtaken twice.
const attempts = 4

// lockedSite is a site whose row this transaction holds. Redis is read only under that
// lock, so no instance can write older numbers over newer ones.
type lockedSite struct {
	transaction
	name    string
	numbers *store.Site
	namer   *page.Namer
	today   store.Day

	held store.Reading // from Redis, as last read

	// The row.
	own              account // the figures that are no sum over pages
	rules, lostRules string
	secretHash       string
	seen             store.Marks // at the last sync
	fullDay          store.Day   // of the last full pass; "" if one is due over all days
	absorb           bool        // the next pass must
}

// withSite reads the marks and what changed, and does work, in one transaction. If Redis has lost data
// it commits that fact first, because work moves the marker, which is the only evidence.
func (a *Archive) withSite(ctx context.Context, db *database, name string, what changed, work func(*lockedSite) error) error {
	for range attempts {
		var loss bool
		err := db.transact(ctx, func(t transaction) error {
			s := &lockedSite{transaction: t, name: name, numbers: a.Store.Site(name), namer: a.Pages, today: a.Store.Today()}
			if err := s.lock(ctx, what); err != nil {
				return err
			}
			if loss = s.held.Marks.Archived < s.seen.Archived; loss {
				return s.recordLoss(ctx)
			}
			return work(s)
		})
		if errors.Is(err, errOvertaken) || (err == nil && loss) {
			continue
		}
		return err
	}
	return errOvertaken
}

func (s *lockedSite) lock(ctx context.Context, what changed) error {
	if err := s.put(ctx, siteLock, []any{s.name}); err != nil {
		return err
	}
	var total, lost store.Record
	err := s.scan(ctx,
		[]any{&total, &lost, &s.rules, &s.lostRules, &s.secretHash, &s.seen.Archived, &s.seen.Edits, &s.seen.Loads, &s.fullDay, &s.absorb},
		`SELECT COALESCE(figures, ''), COALESCE(lost, ''), COALESCE(rules, ''), COALESCE(lost_rules, ''),
			secret_hash, marker, edits, loads, full_day, absorb FROM tally_sites WHERE site = ?`, s.name)
	if err != nil {
		return err
	}
	s.own = newAccount(total, lost)
	return s.readMarks(ctx, what)
}

func (s *lockedSite) readMarks(ctx context.Context, what changed) (err error) {
	s.held, err = s.numbers.ReadMarks(ctx, what.days(), what.pages())
	return err
}

// corrected reports whether the owner has been at work since the last sync, or the database has missed one.
func (s *lockedSite) corrected() bool { return s.held.Marks != s.seen }

func (s *lockedSite) save(ctx context.Context) error {
	return s.exec(ctx, `UPDATE tally_sites SET
		views = (SELECT COALESCE(SUM(views), 0) FROM tally_pages WHERE site = ?) + ?, uniques = ?, figures = ?, lost = ?,
		rules = ?, lost_rules = ?, secret_hash = ?, marker = ?, edits = ?, loads = ?, full_day = ?, absorb = ? WHERE site = ?`,
		s.name, s.own.total[extraViews], s.own.total["uniques"], s.own.total.Record(), s.own.lost.Record(),
		s.rules, s.lostRules, s.secretHash, s.seen.Archived, s.seen.Edits, s.seen.Loads, s.fullDay, s.absorb, s.name)
}

// recordLoss counts everything as lost, and leaves it to the next pass to see what Redis still has.
func (s *lockedSite) recordLoss(ctx context.Context) error {
	for _, update := range []string{
		"tally_pages SET lost = figures, lost_views = views",
		"tally_days SET lost = total",
		"tally_page_days SET lost = total",
	} {
		if err := s.exec(ctx, "UPDATE "+update+" WHERE site = ?", s.name); err != nil {
			return err
		}
	}
	s.own.lost, s.lostRules = s.own.total, s.rules
	// A Redis that was emptied has a new secret, and all that it holds was counted since.
	s.absorb = s.held.Secret != "" && hashOf(s.held.Secret) == s.secretHash
	s.seen, s.fullDay = store.Marks{Archived: s.held.Marks.Archived}, ""
	return s.save(ctx)
}

func hashOf(secret string) string {
	if secret == "" {
		return ""
	}
	return fmt.Sprintf("%x", sha256.Sum256([]byte(secret)))
}
