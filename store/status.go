package store

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"strings"

	"github.com/tally/tally/internal/page"
	"github.com/tally/tally/store/lua"
	"github.com/tally/tally/store/record"
)

// Status is what has happened to a site, which whoever copies or restores it has to know.
type Status struct {
	Secret    string // empty if Redis has nothing of the site
	Overrides *page.Overrides
	Site      record.Record
	Pages     int
	Edits     int64 // grows with each of the owner's writes
	Mark      Mark

	// Restored has the origins of the counts that restores have brought in.
	Restored []string
	// LastRestore is the zero value if there has been none.
	LastRestore RestoreProgress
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

// Mark is what the archive leaves in Redis at each sync, to know that state again.
type Mark struct {
	Syncs int64
	// Token is new at each sync, and Previous is the one before. A restore sets only Previous.
	Token, Previous string
	At              int64 // Unix time
}

func (m Mark) String() string {
	if m == (Mark{}) {
		return ""
	}
	// Version 1 wrote the number alone.
	return strings.TrimSuffix(fmt.Sprint(m.Syncs, ",", m.Token, ",", m.Previous, ",", m.At), ",,,0")
}

func parseMark(text string) Mark {
	parts := strings.Split(text+",,,", ",")
	return Mark{number(parts[0]), parts[1], parts[2], number(parts[3])}
}

// IsFromRestore reports whether a restore left the mark, and no sync has followed.
func (m Mark) IsFromRestore() bool { return m.Token == "" && m.Previous != "" }

// Status reads the site's status, and the totals of some days, with one command.
func (n *Numbers) Status(ctx context.Context, days ...Day) (status Status, err error) {
	names := append(dayFields(days), SiteEntry, fieldPages, fieldEdits, fieldFolded, fieldArchived, fieldOrigins, fieldRestore, fieldImported, fieldLost)
	err = n.withState(ctx, func(state *siteState) error {
		stored, err := n.fieldsUnder(ctx, state, names...)
		if err != nil {
			return err
		}
		n.rankingVersion.Store(new(rankingVersionOf(stored)))
		status = Status{
			Secret: state.secret, Overrides: state.overrides,
			Site: record.Record(stored[SiteEntry]), Pages: int(number(stored[fieldPages])), Edits: number(stored[fieldEdits]),
			Mark: parseMark(stored[fieldArchived]), Restored: strings.Fields(stored[fieldOrigins]),
			LastRestore: parseProgress(stored[fieldRestore]), HasImported: stored[fieldImported] != "",
			Days: dayTotals(days, stored), lostAt: number(stored[fieldLost]),
		}
		return nil
	})
	return status, err
}

// MoveMark replaces the archive's mark. It does not, and returns false, if since
// the status was read the owner has changed the site or Redis has lost it.
func (n *Numbers) MoveMark(ctx context.Context, seen Status, to Mark) (bool, error) {
	_, err := n.store.run(ctx, lua.Mark, lua.Named{"counts": n.keys.counts()},
		lua.Named{"secret": seen.Secret, "edits": seen.Edits, "from": seen.Mark.String(), "to": to.String()})
	if errors.Is(err, errStale) {
		return false, nil
	}
	return err == nil, err
}
