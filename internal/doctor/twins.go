package doctor

import (
	"context"

	"github.com/tally/tally/internal/manage"
	"github.com/tally/tally/internal/phrase"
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
	var pairs []phrase.Phrase
	for _, move := range moves[:min(len(moves), mostNamed)] {
		pairs = append(pairs, phrase.New("%s and %s", move.To, move.Path))
	}
	command := "tally merge --twins"
	if m.Site.Name != site.DefaultName {
		command += " --site " + m.Site.Name
	}
	return []Finding{warning("pages",
		phrase.New("site %q has counts under a second spelling of a page (%d in all): %s", m.Site.Name, len(moves), phrase.Join(pairs)),
		phrase.New("%s; if they are different pages, set TALLY_TWINS=apart",
			phrase.Fixed("choose “Merge them…” under Manage").OnTerminal("`%s` joins them, and lists them with --dry-run", command)))}
}
