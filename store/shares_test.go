package store

import (
	"context"
	"fmt"
	"testing"
)

// interrupted runs work on a new instance that is stopped after some commands, and reports whether it failed.
func (f *fixture) interrupted(commands int, work func(context.Context, *Numbers) error) bool {
	ctx, interrupt := context.WithCancel(f.t.Context())
	defer interrupt()
	f.options.OnSend = func(string) {
		if commands--; commands < 0 {
			interrupt()
		}
	}
	site := f.instance()
	f.options.OnSend = nil
	return work(ctx, site) != nil
}

func TestAReplacedImportMovesEachPageByItsNetChange(t *testing.T) {
	t.Parallel()
	connect := servers["redis"](t)
	// The page's two names fall on either side of a chunk's end.
	old, fresh := []Entry{{"/old/", "views=5000 uniques=3000 uniques:carried=3000"}}, []Entry{{"/z/", "views=5020 uniques=10 uniques:carried=10"}}
	for i := range editChunk - 1 {
		fresh = append(fresh, Entry{fmt.Sprintf("/%d/", i), "views=1"})
	}
	replace := func(ctx context.Context, site *Numbers) error {
		return site.ReplaceShares(ctx, Import{Name: "fresh"}, fresh, "old")
	}
	for commands, stopped := 0, true; stopped; commands++ {
		f := newFixture(t, connect)
		f.does(f.ReplaceShares(t.Context(), Import{Name: "old"}, old))
		f.merge("/old/", "/z/")
		must(f.Set(t.Context(), "/z/", "views", 50))
		stopped = f.interrupted(commands, replace)
		f.does(replace(t.Context(), f.Numbers))
		f.has("/z/", "views=70")
		f.view("/z/", "v1")
		f.has("/z/", "views=71 uniques=1")
		f.agrees()
	}
}
