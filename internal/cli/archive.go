package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"time"

	"github.com/tally/tally/handlers"
	"github.com/tally/tally/internal/archive"
	"github.com/tally/tally/internal/config"
	"github.com/tally/tally/store"
	"github.com/tally/tally/store/conn"
)

func archiveOf(cfg *config.Config, st *store.Store) *archive.Archive {
	return &archive.Archive{URL: cfg.ArchiveURL, Store: st, Pages: cfg.Pages}
}

// openArchivedStore opens the store for a server. If an archive is set, changes are copied to it until stopArchive is called.
func openArchivedStore(server *handlers.HTTPServer, connect *conn.Connector, options store.Options) (st *store.Store, stopArchive func()) {
	cfg := server.Config
	if cfg.ArchiveURL == "" {
		return store.New(connect, options), func() {}
	}
	copier := archiveOf(cfg, nil)
	if cfg.OnVercel {
		follower := copier.NewInlineFollower(options.Log)
		options.OnWrite, options.OnEdit, server.AfterOwnersWrite = follower.Wrote, follower.Edited, follower.SyncEdits
		copier.Store = store.New(connect, options)
		return copier.Store, func() {}
	}
	follower := copier.NewFollower(options.Log)
	options.OnWrite, options.OnEdit = follower.Wrote, follower.Edited
	copier.Store = store.New(connect, options)
	return copier.Store, follower.Start(time.Tick(archive.Interval))
}

// syncArchive copies the sites that a command has changed to the archive, if one is set.
func syncArchive(ctx context.Context, w *workplace, sites ...string) error {
	if w.Config.ArchiveURL == "" {
		return nil
	}
	for _, site := range sites {
		switch err := archiveOf(w.Config, w.Store).SyncCorrection(ctx, site); {
		case errors.As(err, new(archive.Stopped)): // the command itself has worked
			fmt.Fprintf(os.Stderr, "tally: %v\nfix: %s\n", err, archive.Mend)
		case errors.Is(err, archive.ErrNotServed):
			fmt.Fprintln(os.Stderr, "Note:", err)
		case err != nil:
			return fmt.Errorf("the change is made, and reaches the archive with a server's next sync: %w", err)
		}
	}
	return nil
}

func restoreArchive(ctx context.Context, w *workplace) error {
	if w.Config.ArchiveURL == "" {
		return errors.New("there is no archive to restore from: set TALLY_ARCHIVE_URL, and leave out --local")
	}
	sites, err := archiveOf(w.Config, w.Store).Restore(ctx)
	for _, s := range sites {
		fmt.Printf("Site %s got back %d views and %d reactions on %d pages, and %d daily rankings.\n", s.Site, s.Views, s.Reactions, s.Pages, s.Days)
	}
	if err != nil {
		return fmt.Errorf("%w\nRun the same command again to finish", err)
	}
	if len(sites) == 0 {
		return archive.ErrEmpty
	}
	return nil
}
