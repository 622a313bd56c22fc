package cli

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/tally/tally/internal/archive"
	"github.com/tally/tally/internal/config"
	"github.com/tally/tally/store"
)

func archiveOf(cfg *config.Config, st *store.Store) *archive.Archive {
	return &archive.Archive{URL: cfg.ArchiveURL, Store: st, Pages: cfg.Pages}
}

// openArchivedStore opens a server's store, and has the archive follow it if there is one.
func openArchivedStore(cfg *config.Config, connect *store.Connector, options store.Options) (st *store.Store, stopArchive func()) {
	if cfg.ArchiveURL == "" {
		return store.New(connect, options), func() {}
	}
	var changes archive.Changes
	options.OnWrite, options.OnEdit = changes.Wrote, changes.Edited
	st = store.New(connect, options)
	return st, archiveOf(cfg, st).Follow(&changes, time.Tick(archive.Interval), options.Log)
}

// syncArchive brings the archive up to date after a command has changed data, if there is one.
func syncArchive(ctx context.Context, w *workplace) error {
	if w.Config.ArchiveURL == "" {
		return nil
	}
	return archiveOf(w.Config, w.Store).Sync(ctx)
}

func restoreArchive(ctx context.Context, w *workplace) error {
	if w.Config.ArchiveURL == "" {
		return errors.New("there is no archive to restore from: set TALLY_ARCHIVE_URL, and leave out --local")
	}
	sites, err := archiveOf(w.Config, w.Store).Restore(ctx)
	for _, s := range sites {
		fmt.Printf("Site %s got back %d views and %d reactions on %d pages.\n", s.Site, s.Views, s.Reactions, s.Pages)
	}
	if err == nil && len(sites) == 0 {
		return errors.New("the archive is empty: check that TALLY_ARCHIVE_URL is the one that the server used")
	}
	return err
}
