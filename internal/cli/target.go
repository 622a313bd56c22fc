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
	"github.com/tally/tally/internal/owner"
	"github.com/tally/tally/internal/site"
	"github.com/tally/tally/store"
	"github.com/tally/tally/store/embedded"
)

// target is the flags that aim one of the owner's commands.
type target struct {
	Local bool
	Site  string
}

const localUsage = "Use the data of tally local, whether it is running or not."

func (t *target) addFlags(cmd *cobra.Command) {
	cmd.Flags().BoolVar(&t.Local, "local", false, localUsage)
	cmd.Flags().StringVar(&t.Site, "site", "", "The `NAME` of a site from TALLY_SITES, instead of the default one.")
}

// workplace is the store and site that a command works on.
type workplace struct {
	Config  *config.Config
	Store   *store.Store
	Site    *site.Site
	Numbers *store.Site
	Where   string // the store, in words that hold no secret

	release func() error
}

func (t target) open() (w *workplace, err error) {
	w = &workplace{release: func() error { return nil }}
	var ignored []string
	if t.Local {
		ignored = config.StoreSettings
	}
	if w.Config, err = loadConfig(ignored...); err != nil {
		return nil, err
	}
	var known bool
	if w.Site, known = w.Config.Sites.Named(cmp.Or(t.Site, site.DefaultName)); !known {
		return nil, fmt.Errorf("there is no site named %q: add it to TALLY_SITES", t.Site)
	}

	var connect *store.Connector
	if t.Local {
		engine, err := embedded.Reach(w.Config.DataDir)
		if err != nil {
			return nil, err
		}
		connect, w.release, w.Where = store.ToDialer(engine.Dial), engine.Close, "the local data in "+w.Config.DataDir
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

// correct runs a change to the target's numbers, and takes it to the archive.
func (t target) correct(ctx context.Context, change func(owner.Site) error) (err error) {
	w, err := t.open()
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, w.Close()) }()
	w.announce("Changing")
	if err := change(owner.Site{Config: w.Config, Numbers: w.Numbers}); err != nil {
		return err
	}
	return syncArchive(ctx, w)
}

// announce says what is about to change.
func (w *workplace) announce(doing string) {
	fmt.Fprintf(os.Stderr, "%s site %q of %s.\n", doing, w.Site.Name, w.Where)
}

// Close saves local data, so its error matters.
func (w *workplace) Close() error { return errors.Join(w.Store.Close(), w.release()) }
