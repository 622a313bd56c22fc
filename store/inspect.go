package store

import (
	"context"
	"crypto/rand"
	"fmt"

	"github.com/redis/go-redis/v9"

	"github.com/tally/tally/internal/page"
	"github.com/tally/tally/store/lua"
)

// Rehearse counts a view with the real script, on a site that is gone again when the script ends.
func (s *Store) Rehearse(ctx context.Context) error {
	stage := newNumbers(s, "rehearsal."+randomWord()) // no real site has a dot in its name
	// Write nothing as a user who may not clear it away.
	if err := s.redis.Write(ctx, func(ctx context.Context, r redis.Cmdable) error { return r.Del(ctx, stage.keys.counts()).Err() }); err != nil {
		return err
	}
	w := stage.newBatchCall(&siteState{version: versionOf(nil), ids: newKeyring(rand.Text()), overrides: &page.Overrides{}, known: newKnownSpellings()}, Views, 0, 1)
	keys, args, err := w.addViews(ctx, []View{{Target: Target{Path: "/"}, Visitor: "rehearsal"}})
	if err != nil {
		return err
	}
	args["recountEvery"] = 1 // so that it needs every command
	written, _, err := w.send(ctx, lua.Rehearse, keys, args)
	if err == nil && (written[0].Page.Views() != 1 || written[0].Page.Uniques() != 1) {
		return fmt.Errorf("one view was counted as %q", written[0].Page)
	}
	return err
}

// Layout returns the version of the site's keys, which is 0 before its first write, and the version that this Tally writes.
func (n *Numbers) Layout(ctx context.Context) (stored, known int, err error) {
	fields, err := n.fieldsByName(ctx, fieldLayout)
	return int(number(fields[fieldLayout])), layout, err
}
