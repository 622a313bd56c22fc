package archive

import (
	"context"
	"errors"
	"log/slog"
	"time"
)

const (
	// Interval is how often a server copies its changes.
	Interval = time.Minute
	// syncTimeout frees the site's row from a sync that hangs.
	syncTimeout = 10 * time.Minute
	// stopTimeout is the most that the last sync may delay a shutdown.
	stopTimeout = 4 * time.Second
)

// Follow copies the changes in the background, at each tick and once more when it is stopped.
func (a *Archive) Follow(changes *Changes, ticks <-chan time.Time, log *slog.Logger) (stop func()) {
	ctx, cancel := context.WithCancel(context.Background())
	stopping, stopped := make(chan struct{}), make(chan struct{})
	go func() {
		defer close(stopped)
		for failing, last := false, false; !last; {
			select {
			case <-ticks:
			case <-stopping:
				last = true
			}
			err := a.flush(ctx, changes)
			switch {
			case err != nil && !failing:
				log.Warn("the archive is behind; counting goes on", "error", err)
			case err == nil && failing:
				log.Info("the archive has caught up")
			}
			failing = err != nil
		}
	}()
	return func() {
		defer cancel()
		close(stopping)
		select {
		case <-stopped:
		case <-time.After(stopTimeout):
			log.Warn("stopping without the archive's last sync; a later full pass makes up for it")
		}
	}
}

// flush copies what has changed. A site that fails stays pending.
func (a *Archive) flush(ctx context.Context, changes *Changes) error {
	pending := changes.take()
	if len(pending) == 0 {
		return nil
	}
	ctx, cancel := context.WithTimeout(ctx, syncTimeout)
	defer cancel()
	err := a.withDatabase(ctx, func(ctx context.Context, db *database) (failures error) {
		for name, what := range pending {
			if err := a.syncSite(ctx, db, name, *what); err != nil {
				failures = errors.Join(failures, err)
			} else {
				delete(pending, name)
			}
		}
		return failures
	})
	for name := range pending {
		changes.Edited(name)
	}
	return err
}
