package store

import (
	"context"
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"

	"github.com/redis/go-redis/v9"

	"github.com/tally/tally/internal/rules"
)

// Status is what has happened to a site, which whoever copies or restores it has to know.
type Status struct {
	Secret string // empty if Redis has nothing of the site
	Rules  *rules.Rules
	Site   Record
	Pages  int
	Edits  int64 // grows with each of the owner's writes
	Mark   Mark

	// Restored has the origins of the counts that restores have brought in.
	Restored []string
	// LastRestore is the zero value if there has been none.
	LastRestore Progress
	// HasImported is true even if Redis has evicted the records of those imports.
	HasImported bool
	// Days has those of the days asked for on which something was counted.
	Days []DayTotal

	lostAt int64 // Unix time
}

// Origin names the counts that were made under a secret, without giving the secret away.
// A site that Redis has lost starts again with a new secret, so two copies with no origin in common share no count.
func Origin(secret string) string { return fmt.Sprintf("%x", sha256.Sum256([]byte(secret))) }

// Origins lists the origins of all the site's counts.
func (s Status) Origins() []string {
	if s.Secret == "" {
		return nil
	}
	return union(s.Restored, []string{Origin(s.Secret)})
}

func union(lists ...[]string) []string { return sortedOnce(slices.Concat(lists...), strings.Compare) }

// Mark is what the archive leaves in Redis at each sync, to know that state again.
type Mark struct {
	Syncs int64
	// Token is new at each sync, and Previous is the one before. A restore sets only Previous.
	Token, Previous string
}

func (m Mark) String() string {
	if m == (Mark{}) {
		return ""
	}
	return strings.TrimRight(fmt.Sprint(m.Syncs, ",", m.Token, ",", m.Previous), ",")
}

func parseMark(text string) (m Mark) {
	syncs, tokens, _ := strings.Cut(text, ",")
	m.Syncs = number(syncs)
	m.Token, m.Previous, _ = strings.Cut(tokens, ",")
	return m
}

// IsFromRestore reports whether a restore left the mark, and no sync has followed.
func (m Mark) IsFromRestore() bool { return m.Token == "" && m.Previous != "" }

// Status reads the site's status, and the totals of some days, with one command.
func (s *Site) Status(ctx context.Context, days ...Day) (status Status, err error) {
	own := []string{fieldSite, fieldPages, fieldEdits, fieldArchived, fieldOrigins, fieldRestore, fieldImported, fieldLost}
	err = s.withSetup(ctx, func(setup *setup) error {
		values, err := s.fieldsUnder(ctx, setup, append(own, dayFields(days)...)...)
		if err != nil {
			return err
		}
		value := func(field string) string { return values[slices.Index(own, field)] }
		status = Status{
			Secret: setup.secret, Rules: setup.rules,
			Site: Record(value(fieldSite)), Pages: int(number(value(fieldPages))), Edits: number(value(fieldEdits)),
			Mark: parseMark(value(fieldArchived)), Restored: strings.Fields(value(fieldOrigins)),
			LastRestore: parseProgress(value(fieldRestore)), HasImported: value(fieldImported) != "",
			Days: dayTotals(days, values[len(own):]), lostAt: number(value(fieldLost)),
		}
		return nil
	})
	return status, err
}

// MoveMark replaces the archive's mark. It does not, and returns false, if since
// the status was read the owner has changed the site or Redis has lost it.
func (s *Site) MoveMark(ctx context.Context, seen Status, to Mark) (bool, error) {
	return writeFor(ctx, s.store.link, func(ctx context.Context, c redis.Cmdable) (bool, error) {
		return markScript.Run(ctx, c, []string{s.keys.counts()}, seen.Secret, seen.Edits, seen.Mark.String(), to.String()).Bool()
	})
}
