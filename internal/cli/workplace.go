package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net/url"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/tally/tally/internal/config"
	"github.com/tally/tally/internal/manage"
	"github.com/tally/tally/internal/site"
	"github.com/tally/tally/store"
	"github.com/tally/tally/store/conn"
	"github.com/tally/tally/store/embedded"
)

// siteFlags are --local and --site, which say whose numbers a command works on.
type siteFlags struct {
	Local bool
	Site  string

	DryRun bool // set by the commands that have --dry-run
}

const (
	localUsage  = "Use the data of tally local, whether it is running or not."
	dryRunUsage = "Show what would change, and change nothing."
)

func (f *siteFlags) addFlags(cmd *cobra.Command) {
	cmd.Flags().BoolVar(&f.Local, "local", false, localUsage)
	cmd.Flags().StringVar(&f.Site, "site", "", "The `NAME` of a site from TALLY_SITES, instead of the default one.")
}

// workplace is the store and site that a command works on.
type workplace struct {
	Config  *config.Config
	Store   *store.Store
	Site    *site.Site
	Numbers *store.Numbers
	Where   string // the store, in words that hold no secret

	local    embedded.Reachable // nil with Redis
	mustSave bool               // the command may have changed local data
}

// open is for a command that changes data. It refuses local data that cannot be saved, before any change is made.
func (f siteFlags) open() (*workplace, error) {
	w, err := f.openToRead()
	if err != nil || !f.Local {
		return w, err
	}
	if err := w.local.Save(); err != nil {
		return nil, errors.Join(fmt.Errorf("nothing was changed: %w", err), w.Close())
	}
	w.mustSave = true
	return w, nil
}

// openToRead works on a full disk too, which is when an export matters most.
func (f siteFlags) openToRead() (w *workplace, err error) {
	w = &workplace{}
	var ignored []string
	if f.Local {
		ignored = config.StoreSettings
	}
	if w.Config, err = loadConfig(ignored...); err != nil {
		return nil, err
	}
	var known bool
	if w.Site, known = w.Config.Sites.Named(cmp.Or(f.Site, site.DefaultName)); !known {
		return nil, fmt.Errorf("there is no site named %q: add it to TALLY_SITES", f.Site)
	}

	var connect *conn.Connector
	if f.Local {
		if w.local, err = embedded.Reach(w.Config.DataDir); err != nil {
			return nil, err
		}
		connect, w.Where = conn.ToDialer(w.local.Dial), "the local data in "+w.Config.DataDir
	} else {
		if connect, err = connector(w.Config); connect == nil {
			return nil, cmp.Or(err, errors.New("no Redis is set: set REDIS_URL, or add --local for the data of tally local"))
		}
		address, _ := url.Parse(cmp.Or(w.Config.RedisURL, w.Config.RESTURL)) // the settings have been checked
		w.Where = "Redis at " + address.Host + strings.TrimSuffix(address.Path, "/")
	}
	w.Store = store.New(connect, storeOptions(w.Config, slog.New(slog.DiscardHandler))) // a command reports its own errors
	w.Numbers = w.Store.Site(w.Site.Name)
	return w, nil
}

// correct opens the store, runs change on the chosen site, and then brings the archive up to date.
// In a dry run, change must only read, and the archive is left alone.
func (f siteFlags) correct(ctx context.Context, change func(manage.Manager) error) (err error) {
	w, err := f.open()
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, w.Close()) }()
	if f.DryRun {
		w.announce("Reading")
	} else {
		w.announce("Changing")
	}
	if err := change(manage.Manager{Config: w.Config, Store: w.Store, Site: w.Site}); err != nil {
		return err
	}
	if f.DryRun {
		fmt.Println("Nothing was changed.")
		return nil
	}
	return syncArchive(ctx, w, w.Site.Name)
}

// announce says what is about to change.
func (w *workplace) announce(doing string) {
	fmt.Fprintf(os.Stderr, "%s site %q of %s.\n", doing, w.Site.Name, w.Where)
}

// saveLocal returns once the command's changes to local data are on disk. Call it after the last one.
func (w *workplace) saveLocal() error {
	if !w.mustSave {
		return nil
	}
	w.mustSave = false
	if err := w.local.Save(); err != nil {
		return fmt.Errorf("the change is not on disk, and is lost unless a running `tally local` saves it later: %w", err)
	}
	return nil
}

// Close saves local data, so its error matters.
func (w *workplace) Close() error {
	err := errors.Join(w.Store.Close(), w.saveLocal())
	if w.local != nil {
		_ = w.local.Close() // all that it could still fail to save is the expiry of keys
	}
	return err
}
