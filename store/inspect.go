package store

import (
	"context"
	"crypto/rand"
	"fmt"

	"github.com/redis/go-redis/v9"

	"github.com/tally/tally/internal/rules"
)

var rehearsalScript = redis.NewScript("local function play()\n" + lua("record", "guard", "write", "view") + "end\n" + lua("rehearse"))

// Rehearse counts a view with the real script, on a site that is gone again when the script ends.
func (s *Store) Rehearse(ctx context.Context) error {
	stage := newSite(s, "rehearsal."+newEpoch()) // no real site has a dot in its name
	stage.setup.Store(&setup{stamp: stampOf([]string{"", ""}), secret: "rehearsal", ids: newKeyring(rand.Text()), rules: &rules.Rules{}})

	// Write nothing as a user who may not clear it away.
	err := s.link.write(ctx, func(ctx context.Context, c redis.Cmdable) error {
		return c.Del(ctx, stage.keys.counts()).Err()
	})
	if err != nil {
		return err
	}
	written, _, err := stage.send(ctx, rehearsalScript, Views, 0, func(setup *setup) (*write, error) {
		return stage.buildViews(ctx, setup, []View{{Page: Page{Path: "/"}, Visitor: "rehearsal"}})
	})
	if err != nil {
		return err
	}
	if page := written[0].Page; page.Views() != 1 || page.Uniques() != 1 {
		return fmt.Errorf("one view was counted as %q", page)
	}
	return nil
}

// Layout returns the version of the site's keys, which is 0 before its first write, and the version that this Tally writes.
func (s *Site) Layout(ctx context.Context) (stored, known int, err error) {
	values, err := s.fields(ctx, fieldLayout)
	if err != nil {
		return 0, layout, err
	}
	return int(number(values[0])), layout, nil
}
