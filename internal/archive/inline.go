package archive

import (
	"context"
	"log/slog"
	"time"

	"github.com/tally/tally/store"
)

// inlineTimeout is within the five minutes that Vercel gives a request.
const inlineTimeout = 4 * time.Minute

// InlineFollower keeps the archive up to date where an instance is frozen after every answer. A sync in
// the background would be frozen with the site's row locked, so each one is done within a request.
type InlineFollower struct{ follower *Follower }

// NewInlineFollower returns a follower that has nothing to copy yet.
func (a *Archive) NewInlineFollower(log *slog.Logger) InlineFollower {
	return InlineFollower{a.NewFollower(log)}
}

// Wrote is for store.Options.OnWrite. It syncs once an hour. Instances take turns through Redis,
// or else a database that hangs would hold up the first reader of every new one.
func (f InlineFollower) Wrote(site string, _ int, archived store.Mark) {
	if !f.follower.claimOverdue(site, archived) {
		return
	}
	// Without Redis there is nothing to copy, and the store has logged why.
	if taken, _ := f.follower.archive.Store.Site(site).TakeArchiveTurn(context.Background(), overdue); taken {
		f.sync(site)
	}
}

// Edited is for store.Options.OnEdit. One request may make many edits, so they wait for SyncEdits.
func (f InlineFollower) Edited(site string) { f.follower.Edited(site) }

// SyncEdits copies the sites that the owner has changed. What fails is left to the next hour's sync.
func (f InlineFollower) SyncEdits() {
	for site := range f.follower.takeDue(always) {
		f.sync(site)
	}
}

func (f InlineFollower) sync(site string) {
	f.follower.syncing.Lock()
	defer f.follower.syncing.Unlock()
	ctx, cancel := context.WithTimeout(context.Background(), inlineTimeout)
	defer cancel()
	f.follower.tell(site, f.follower.archive.sync(ctx, site, true))
}
