package archive

import (
	"context"
	"errors"
	"log/slog"
	"maps"
	"sync"
	"time"

	"golang.org/x/time/rate"

	"github.com/tally/tally/store"
)

const (
	// Interval is how often a server looks for something to copy.
	Interval = time.Minute
	// A sync costs about seven Redis commands. So once a quiet server has made a few, it
	// waits until many writes share the cost, or for a quarter of an hour.
	promptSyncs = 10
	manyWrites  = 20
	longestWait = 15 * time.Minute
	// Once the last sync is overdue, one reader waits this long at most for the next.
	overdue, readersWait = time.Hour, 400 * time.Millisecond
	// syncTimeout frees the site's row from a sync that hangs.
	syncTimeout = 10 * time.Minute
	// stopTimeout is the most that the last sync may delay a shutdown.
	stopTimeout = 4 * time.Second
)

// Follower keeps the archive up to date for a server.
type Follower struct {
	archive *Archive
	log     *slog.Logger
	pace    *rate.Limiter

	syncing sync.Mutex
	told    map[string]string // the last trouble with each site

	mu      sync.Mutex
	waiting map[string]int       // each site's writes since its last sync
	triedAt map[string]time.Time // when a request last started one
}

// NewFollower returns a follower that has nothing to copy yet.
func (a *Archive) NewFollower(log *slog.Logger) *Follower {
	return &Follower{
		archive: a, log: log, pace: rate.NewLimiter(rate.Every(longestWait), promptSyncs),
		told: map[string]string{}, waiting: map[string]int{}, triedAt: map[string]time.Time{},
	}
}

// Wrote is for store.Options.OnWrite. Ordinarily the next tick sees to the writes. But where instances are frozen
// or replaced before a tick comes, the archive falls behind. Then this request starts a sync, and waits a moment for it.
func (f *Follower) Wrote(site string, writes int, archived store.Mark) {
	f.note(site, writes)
	if f.claimOverdue(site, archived) {
		done := make(chan struct{})
		go func() {
			defer close(done)
			f.syncIf(context.Background(), func(waiting string, _ int) bool { return waiting == site })
		}()
		select {
		case <-done:
		case <-time.After(readersWait):
		}
	}
}

// claimOverdue reports whether the last sync is an hour old. It says so to one caller an hour.
func (f *Follower) claimOverdue(site string, archived store.Mark) bool {
	now := f.archive.Store.Now().Round(0) // the wall clock: the monotonic one may stand still in a freeze
	if now.Unix()-archived.At <= int64(overdue.Seconds()) {
		return false
	}
	f.mu.Lock()
	defer f.mu.Unlock()
	if now.Sub(f.triedAt[site]) <= overdue {
		return false
	}
	f.triedAt[site] = now
	return true
}

// Edited is for store.Options.OnEdit.
func (f *Follower) Edited(site string) { f.note(site, manyWrites) }

func (f *Follower) note(site string, writes int) {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.waiting[site] += writes
}

// Start copies in the background, at each tick and once more when it is stopped.
func (f *Follower) Start(ticks <-chan time.Time) (stop func()) {
	ctx, cancel := context.WithCancel(context.Background())
	stopping, stopped := make(chan struct{}), make(chan struct{})
	go func() {
		defer close(stopped)
		for {
			select {
			case now := <-ticks:
				f.syncIf(ctx, func(_ string, writes int) bool { return f.pace.AllowN(now, 1) || writes >= manyWrites })
			case <-stopping:
				f.syncIf(ctx, always)
				return
			}
		}
	}()
	return func() {
		defer cancel()
		close(stopping)
		select {
		case <-stopped:
		case <-time.After(stopTimeout):
			f.log.Warn("stopping without the archive's last sync; the next one makes up for it")
		}
	}
}

func always(string, int) bool { return true }

// takeDue takes some sites off the waiting list.
func (f *Follower) takeDue(isDue func(site string, writes int) bool) map[string]int {
	f.mu.Lock()
	defer f.mu.Unlock()
	due := maps.Clone(f.waiting)
	maps.DeleteFunc(due, func(site string, writes int) bool { return !isDue(site, writes) })
	maps.DeleteFunc(f.waiting, func(site string, _ int) bool { return due[site] > 0 })
	return due
}

func (f *Follower) syncIf(ctx context.Context, isDue func(site string, writes int) bool) {
	f.syncing.Lock()
	defer f.syncing.Unlock()
	ctx, cancel := context.WithTimeout(ctx, syncTimeout)
	defer cancel()
	for site := range f.takeDue(isDue) {
		err := f.archive.sync(ctx, site, true)
		if f.tell(site, err); err != nil {
			f.note(site, 1) // to try again
		}
	}
}

// tell logs how a site's sync went, unless the last one went the same way.
func (f *Follower) tell(site string, err error) {
	var trouble string
	switch stopped, isStopped := errors.AsType[Stopped](err); {
	case isStopped:
		if trouble = stopped.Error(); trouble != f.told[site] {
			f.log.Error(trouble, "fix", Mend)
		}
	case err != nil:
		if trouble = "behind"; trouble != f.told[site] {
			f.log.Error("the archive is behind; counting goes on", "site", site, "error", err, "fix", "run `tally doctor`")
		}
	case f.told[site] != "":
		f.log.Info("the archive has caught up", "site", site)
	}
	f.told[site] = trouble
}
