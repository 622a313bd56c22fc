package store

import (
	"cmp"
	"context"
	"strings"

	"github.com/redis/go-redis/v9"

	"github.com/tally/tally/internal/rules"
)

// Snapshot is all of a site's counts hash. Readers go on counting while it is taken.
type Snapshot struct {
	Secret  string
	Rules   *rules.Rules
	Site    Record
	Pages   []Entry    // by path
	Tickets []Ticket   // by path and hash
	Days    []DayTotal // by day and metric
}

// Ticket is what one reader has given one page, under the name that the page had then.
type Ticket struct {
	Path, Hash string
	Held       Record
}

// Snapshot reads the site, a few thousand fields to a command.
func (s *Site) Snapshot(ctx context.Context) (*Snapshot, error) {
	setup, err := s.loadSetup(ctx)
	if err != nil {
		return nil, err
	}
	all := &Snapshot{Secret: setup.secret, Rules: setup.rules}
	err = s.store.link.scan(ctx, redis.Cmdable.HScan, s.keys.counts(), "", all.take)
	all.Pages = sortedOnce(all.Pages, byPath)
	all.Tickets = sortedOnce(all.Tickets, func(a, b Ticket) int {
		return cmp.Or(cmp.Compare(a.Path, b.Path), cmp.Compare(a.Hash, b.Hash))
	})
	all.Days = sortedOnce(all.Days, func(a, b DayTotal) int {
		return cmp.Or(cmp.Compare(a.Day, b.Day), cmp.Compare(a.Metric, b.Metric))
	})
	return all, err
}

// ScanPages hands over the site's pages a few thousand at a time, each part by path, and returns the days' totals.
// A page may come again in a later part, and a total again further on, each time with its present numbers.
func (s *Site) ScanPages(ctx context.Context, visit func([]Entry) error) ([]DayTotal, error) {
	var part Snapshot
	err := s.store.link.scanInParts(ctx, redis.Cmdable.HScan, s.keys.counts(), "", part.take, func() error {
		pages := sortedOnce(part.Pages, byPath)
		part = Snapshot{Days: part.Days}
		return visit(pages)
	})
	return part.Days, err
}

func (all *Snapshot) take(field, value string) {
	switch kind, rest, _ := strings.Cut(field, ":"); {
	case strings.HasPrefix(field, "/"):
		all.Pages = append(all.Pages, Entry{field, Record(value)})
	case field == fieldSite:
		all.Site = Record(value)
	case kind == ticketMark:
		ticket := ticketOf(field)
		ticket.Held = Record(value)
		all.Tickets = append(all.Tickets, ticket)
	case kind == string(Views), kind == string(Reactions):
		all.Days = append(all.Days, DayTotal{Day: Day(rest), Metric: Metric(kind), Total: number(value)})
	}
}

func byPath(a, b Entry) int { return cmp.Compare(a.Path, b.Path) }

// Records reads pages by their exact names, following no move. A missing one is empty.
func (s *Site) Records(ctx context.Context, paths []string) ([]Record, error) {
	return hashValues(ctx, s.store.link, s.keys.counts(), paths, asRecord)
}

// Entries is Records, each with its path.
func (s *Site) Entries(ctx context.Context, paths []string) ([]Entry, error) {
	records, err := s.Records(ctx, paths)
	entries := make([]Entry, len(records))
	for i, record := range records {
		entries[i] = Entry{paths[i], record}
	}
	return entries, err
}

// PageCount returns how many pages the site has.
func (s *Site) PageCount(ctx context.Context) (int, error) {
	values, err := s.fields(ctx, fieldPages)
	if err != nil {
		return 0, err
	}
	return int(number(values[0])), nil
}
