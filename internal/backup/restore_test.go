package backup

import (
	"bytes"
	"context"
	"errors"
	"log/slog"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/tally/tally/internal/config"
	"github.com/tally/tally/internal/manage"
	"github.com/tally/tally/internal/testenv/storetest"
	"github.com/tally/tally/store"
	"github.com/tally/tally/store/conn"
	"github.com/tally/tally/store/embedded"
	"github.com/tally/tally/store/record"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func emptyStore(t *testing.T) *store.Store {
	engine, err := embedded.Open("")
	check(t, err)
	st := store.New(conn.ToDialer(engine.Dial), store.Options{Timezone: time.UTC, Now: time.Now, Log: slog.New(slog.DiscardHandler)})
	t.Cleanup(func() { check(t, errors.Join(st.Close(), engine.Close())) })
	return st
}

func exported(t *testing.T, from *store.Store) []byte {
	var file bytes.Buffer
	_, err := Export(t.Context(), &file, from, []string{"default"}, time.Time{})
	check(t, err)
	return file.Bytes()
}

func TestWhatACorrectionLeavesCanBeRestored(t *testing.T) {
	cfg, err := config.Parse(nil)
	check(t, err)
	merge := func(from, to string) func(context.Context, manage.Manager) error {
		return func(ctx context.Context, site manage.Manager) error {
			_, err := site.Merge(ctx, from, to)
			return err
		}
	}
	for name, correct := range map[string]func(context.Context, manage.Manager) error{
		"a merge from a folder named like a file": merge("/index.php/*", "/*"),
		"a merge into a folder named like a file": merge("/old/*", "/node.js/*"),
		"a merge that makes a name too long":      merge("/old/*", "/"+strings.Repeat("b", 509)+"/*"),
		"a merge into the longest name":           merge("/old/abc/", "/"+strings.Repeat("b", 511)+"/"),
		"a delete of more views than the site was set to": func(ctx context.Context, site manage.Manager) error {
			_, err := site.Set(ctx, store.SiteEntry, nil, record.Figures{"views": 10})
			return errors.Join(err, site.Delete(ctx, []store.Entry{{Path: "/old/"}}))
		},
	} {
		t.Run(name, func(t *testing.T) {
			ctx, original, restored := t.Context(), emptyStore(t), emptyStore(t)
			site := manage.Manager{Config: cfg, Store: original, Site: cfg.Sites.Default()}
			check(t, storetest.Add(ctx, original.Site("default"), []store.Addition{
				{Path: "/old/", Record: "views=50"}, {Path: "/old/abc/", Record: "views=30"}, {Path: "/index.php/b/", Record: "views=20"},
			}))
			check(t, correct(ctx, site))

			file := exported(t, original)
			backup, err := Open(ctx, bytes.NewReader(file))
			check(t, err)
			results, err := backup.Restore(ctx, restored, IntoEmpty)
			check(t, err)
			if diff := cmp.Diff(string(file), string(exported(t, restored))); diff != "" {
				t.Errorf("(-original +restored):\n%s", diff)
			}
			for _, st := range []*store.Store{original, restored} {
				counts, err := st.Site("default").Counts(ctx, nil)
				if err != nil || counts.Site.Views() != results[0].Views {
					t.Errorf("the site has %q, %v; the restore reported %d views", counts.Site, err, results[0].Views)
				}
			}
		})
	}
}
