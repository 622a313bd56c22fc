package main

import (
	"context"
	"io"
	"strings"
)

// screens are single requests, or a few that belong together, that nothing has cached.
var screens = []struct{ title, targets string }{
	{"Dashboard: first screen", "/admin/api/overview?days=30 /admin/api/pages"},
	{"Dashboard: search", "/admin/api/pages?q=subject+ff"},
	{"Dashboard: search that matches all, by visitors", "/admin/api/pages?q=notes&sort=uniques"},
	{"Dashboard: a page's 90 days", "/admin/api/page?days=90&path=" + page(1)},
}

// timeScreens asks for each screen once on a large site.
func timeScreens(ctx context.Context, p plan, out io.Writer) error {
	t := newTable(out, "Large site"+costHeading)
	defer t.print()
	return withRig(ctx, p, func(r *rig) error {
		if _, err := seedLarge(ctx, r); err != nil {
			return err
		}
		for _, screen := range screens {
			c, err := r.costOf(ctx, func() error {
				for target := range strings.FieldsSeq(screen.targets) {
					if err := send(ctx, r.tally, 0, get(target)); err != nil {
						return err
					}
				}
				return nil
			})
			if err != nil {
				return err
			}
			t.row("%s\t%s", screen.title, c)
		}
		return nil
	})
}
