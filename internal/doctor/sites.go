package doctor

import (
	"context"
	"strings"

	"github.com/tally/tally/internal/phrase"
	"github.com/tally/tally/internal/ranking/titles"
	"github.com/tally/tally/internal/site"
)

func examineSites(ctx context.Context, sites *site.Set) []Finding {
	var findings []Finding
	for _, s := range sites.All() {
		if len(s.Hosts) > 0 {
			findings = append(findings,
				fine("hosts", "site %q counts pages on %s", s.Name, strings.Join(s.Hosts, ", ")),
				checkHome(ctx, s))
		}
	}
	if len(findings) == 0 {
		// Not a fault: the owner's server may be doing all the counting.
		return []Finding{warning("hosts", phrase.Fixed("no host is set, so no page can count from a browser"),
			phrase.Fixed("set TALLY_HOSTS to your blog's host, such as example.com"))}
	}
	return findings
}

// checkHome tries to read the home page. A failure is only a warning, because counting does not depend on reading the site.
func checkHome(ctx context.Context, s *site.Site) Finding {
	const subject = "site"
	setHome := phrase.Fixed("set TALLY_SITE_URL to the home page")
	if s.Name != site.DefaultName {
		setHome = phrase.Fixed("put the home page's host first in TALLY_SITES")
	}
	if s.URL == nil {
		return warning(subject, phrase.New("site %q has only wildcard hosts, so its rankings have no titles", s.Name), setHome)
	}
	title, err := titles.Check(ctx, s)
	switch {
	case err != nil:
		return warning(subject, phrase.New("%s cannot be read, so rankings get no new titles: %v", s.URL, err),
			phrase.New("%s, and let the user agent TallyBot through any firewall", setHome))
	case title == "":
		return warning(subject, phrase.New("%s has no title", s.URL), phrase.Fixed("put a <title> in each page's HTML: Tally runs no JavaScript"))
	}
	return fine(subject, "%s can be read, and is called %q", s.URL, title)
}
