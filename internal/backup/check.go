package backup

import (
	"cmp"
	"crypto/sha256"
	"slices"
	"time"

	"github.com/tally/tally/internal/page"
	"github.com/tally/tally/internal/phrase"
	"github.com/tally/tally/internal/site"
	"github.com/tally/tally/store"
	"github.com/tally/tally/store/hll"
	"github.com/tally/tally/store/record"
)

const (
	maxSites = 1000
	maxLines = 50_000_000
	// nameBytes is what an entry of a nameSet weighs, besides its text.
	nameBytes = 80
)

// What a nameSet holds.
var (
	aSite, aPage, aTicket = phrase.Fixed("site"), phrase.Fixed("page"), phrase.Fixed("ticket")
	aDay, anImport        = phrase.Fixed("day"), phrase.Fixed("import")
)

type nameSet map[string]struct{}

// add refuses a second line about the same thing, which would count twice.
func (s nameSet) add(what phrase.Phrase, name string) error {
	if _, twice := s[name]; twice {
		return phrase.Errorf("the %s %.80q is listed twice", what, name)
	}
	s[name] = struct{}{}
	return nil
}

// checker is the first pass over a backup, which checks every line and writes nothing.
type checker struct {
	sites []*SiteSummary
	names nameSet
	lines int

	memory          int // that names may take
	held, listHolds int // by all names but those of the latest list, and by those

	// These are about the latest site.
	site          *SiteSummary
	tickets, days nameSet
	list          lineKind // rankedLine after a day, shareLine after an import
	listed        nameSet
	metric        store.Metric // of the latest day
}

func (c *checker) check(l *line) error {
	if c.lines++; c.lines > maxLines {
		return phrase.Errorf("a backup may have %d lines; export each site by itself, with --site", maxLines)
	}
	defer c.identify(l)
	kind, size := l.kind(), nameBytes+len(l.Page)+len(l.Path)+len(l.Ranked)+len(l.From)+len(l.Share)+len(l.Import)+2*len(l.Overrides)
	if kind == c.list {
		c.listHolds += size
	} else {
		c.list, c.held, c.listHolds = unknownLine, c.held+size, 0
	}
	switch {
	case c.held+c.listHolds > c.memory:
		return phrase.Errorf("the backup has more pages and reactions than the server has memory for; restore it with the command `tally restore`")
	case kind == siteLine:
		return c.beginSite(l)
	case c.site == nil:
		return phrase.Errorf("a site's line must come before its pages")
	case kind == pageLine:
		return c.page(l)
	case kind == ticketLine:
		return c.ticket(l)
	case kind == dayLine:
		return c.day(l)
	case kind == importLine:
		return c.source(l)
	case c.list == rankedLine:
		return c.ranked(l)
	case c.list == shareLine:
		return c.share(l)
	}
	return phrase.Errorf("a backup has no such line in this place")
}

// identify adds a line to the summary of its site.
func (c *checker) identify(l *line) {
	if c.site != nil {
		c.site.id.Write(l.text)
		c.site.hasSketches = c.site.hasSketches || l.Visitors != nil
	}
}

func (c *checker) beginSite(l *line) (err error) {
	if err := c.endSite(); err != nil {
		return err
	}
	if len(c.sites) == maxSites {
		return phrase.Errorf("a backup may have %d sites; export each by itself, with --site", maxSites)
	}
	if _, err := site.New(l.Site, nil, nil); err != nil {
		return err
	}
	if l.Secret != "" && !secretText.MatchString(l.Secret) {
		return phrase.Errorf("the site's secret is damaged")
	}
	if slices.ContainsFunc(l.Origins, func(origin string) bool { return !originText.MatchString(origin) }) {
		return phrase.Errorf("the site's origins are damaged")
	}
	c.site = &SiteSummary{
		Name: l.Site, Views: l.Figures.Record().ExtraViews(),
		id: sha256.New(), secret: l.Secret, origins: l.Origins, pages: nameSet{}, imports: nameSet{},
	}
	if l.Secret != "" {
		c.site.origins = append(c.site.origins, store.Origin(l.Secret))
	}
	c.sites, c.tickets, c.days = append(c.sites, c.site), nameSet{}, nameSet{}
	if c.site.overrides, err = page.ParseOverrides(string(l.Overrides)); err != nil {
		return err
	}
	return cmp.Or(c.names.add(aSite, l.Site), checkOverrides(c.site.overrides), checkFigures(l.Figures, record.IsSitesOwn), checkSketch(l.Visitors))
}

func (c *checker) endSite() error {
	if c.site == nil {
		return nil
	}
	if c.site.Views < -record.MaxStored || c.site.Views > record.MaxStored {
		return phrase.Errorf("the views of site %s add up to %d, which no site can have", c.site.Name, c.site.Views)
	}
	// The owner may have set the site's views below its pages', and then deleted some. The store stops at 0 too.
	c.site.Views = max(0, c.site.Views)
	return nil
}

func (c *checker) page(l *line) error {
	if link := l.Title.Link; link != "" && link[0] != '/' {
		return phrase.Errorf("the title's link %.80q is not a path", link)
	}
	c.site.Views += l.Figures["views"]
	return cmp.Or(checkPath(l.Page), c.site.pages.add(aPage, l.Page), checkFigures(l.Figures, record.IsPages), checkSketch(l.Visitors))
}

func (c *checker) ticket(l *line) error {
	if !ticketHash.MatchString(l.Ticket) || len(l.Figures) == 0 {
		return phrase.Errorf("a ticket needs a hash of 16 characters, and the reactions that it holds")
	}
	c.site.tickets++
	return cmp.Or(checkPath(l.Path), c.tickets.add(aTicket, l.Ticket+l.Path), checkFigures(l.Figures, record.IsKind))
}

func (c *checker) day(l *line) error {
	if _, err := time.Parse(time.DateOnly, string(l.Day)); err != nil {
		return phrase.Errorf("%.40q is not a date such as 2027-01-02", l.Day)
	}
	if !slices.Contains(store.Metrics, l.Metric) {
		return phrase.Errorf("a day's metric is one of %s, not %.40q", store.Metrics, l.Metric)
	}
	if c.metric = l.Metric; l.Metric.HasRanking() {
		c.list, c.listed = rankedLine, nameSet{}
	}
	return cmp.Or(c.days.add(aDay, string(l.Day)+" "+string(l.Metric)), checkCount(l.Count, 0))
}

func (c *checker) ranked(l *line) error {
	if (c.metric == store.Referrers) != (l.From != "") || !isHost(l.From) {
		return phrase.Errorf(`a page of a day's referrers needs a host as "from", and no other line has one`)
	}
	return cmp.Or(checkPath(l.Ranked), c.listed.add(aPage, store.Member(l.From, l.Ranked)), checkCount(l.Count, -record.MaxStored))
}

func (c *checker) source(l *line) error {
	if !isPlain(l.Import + l.Format) {
		return phrase.Errorf("%.40q is not the name of an import", l.Import)
	}
	c.list, c.listed = shareLine, nameSet{}
	return c.site.imports.add(anImport, l.Import)
}

func (c *checker) share(l *line) error {
	if l.Share != store.SiteEntry {
		if err := checkPath(l.Share); err != nil {
			return err
		}
	}
	return cmp.Or(c.listed.add(aPage, l.Share), checkFigures(l.Figures, anyFigure))
}

func checkCount(count, least int64) error {
	if count < least || count > record.MaxStored {
		return phrase.Errorf("the count is %d, and must be from %d to %d", count, least, int64(record.MaxStored))
	}
	return nil
}

func checkSketch(visitors []byte) error {
	if visitors == nil {
		return nil
	}
	if _, err := hll.Parse(string(visitors)); err != nil {
		return phrase.Errorf("visitors: %w", err)
	}
	return nil
}
