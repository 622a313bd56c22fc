package doctor

import (
	"context"
	"fmt"
	"strings"

	"github.com/tally/tally/internal/manage"
	"github.com/tally/tally/internal/site"
)

func checkTwins(ctx context.Context, m manage.Manager) []Finding {
	moves, err := m.Twins(ctx)
	if err != nil {
		return []Finding{failure("pages", err)}
	} else if len(moves) == 0 {
		return nil
	}
	const mostNamed = 5
	var pairs []string
	for _, move := range moves[:min(len(moves), mostNamed)] {
		pairs = append(pairs, move.To+" and "+move.Path)
	}
	command := "tally merge --twins"
	if m.Site.Name != site.DefaultName {
		command += " --site " + m.Site.Name
	}
	return []Finding{warning("pages",
		fmt.Sprintf("site %q has counts under a second spelling of a page (%d in all): %s", m.Site.Name, len(moves), strings.Join(pairs, "; ")),
		"`"+command+"` joins them, and lists them with --dry-run; if they are different pages, set TALLY_TWINS=apart")}
}
