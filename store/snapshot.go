package store

import (
	"cmp"
	"context"
	"strings"

	"github.com/redis/go-redis/v9"

	"github.com/tally/tally/store/record"
)

// Snapshot is the numbers in a site's counts hash. Readers go on counting while it is taken.
type Snapshot struct {
	Site    record.Record
	Pages   []Entry    // by path
	Tickets []Ticket   // by path and hash
	Days    []DayTotal // by day and metric
}

// Ticket is what one reader has given one page, under the name that the page had then.
type Ticket struct {
	Path, Hash string
	Held       record.Record
}

// Snapshot reads the site, a few thousand fields to a command.
func (n *Numbers) Snapshot(ctx context.Context) (*Snapshot, error) {
	all := new(Snapshot)
	err := n.redis.Scan(ctx, redis.Cmdable.HScan, n.keys.counts(), "", all.take)
	all.Pages = sortedOnce(all.Pages, byPath)
	all.Tickets = sortedOnce(all.Tickets, func(a, b Ticket) int { return cmp.Or(cmp.Compare(a.Path, b.Path), cmp.Compare(a.Hash, b.Hash)) })
	all.Days = sortedOnce(all.Days, func(a, b DayTotal) int { return cmp.Or(cmp.Compare(a.Day, b.Day), cmp.Compare(a.Metric, b.Metric)) })
	return all, err
}

// ScanPages hands over the site's pages a few thousand at a time, each part by path, and returns the days' totals.
// A page may come again in a later part, and a total again further on, each time with its present numbers.
func (n *Numbers) ScanPages(ctx context.Context, visit func([]Entry) error) ([]DayTotal, error) {
	var part Snapshot
	err := n.redis.ScanInParts(ctx, redis.Cmdable.HScan, n.keys.counts(), "", part.take, func() error {
		pages := sortedOnce(part.Pages, byPath)
		part = Snapshot{Days: part.Days}
		return visit(pages)
	})
	return part.Days, err
}

func (all *Snapshot) take(field, value string) {
	switch day, isDay := dayOfField(field); {
	case strings.HasPrefix(field, "/"):
		all.Pages = append(all.Pages, Entry{field, record.Record(value)})
	case isSite(field):
		all.Site = record.Record(value)
	case strings.HasPrefix(field, ticketPrefix):
		ticket := ticketOf(field)
		ticket.Held = record.Record(value)
		all.Tickets = append(all.Tickets, ticket)
	case isDay:
		day.Total = number(value)
		all.Days = append(all.Days, day)
	}
}

// Pages returns the pages whose paths keep accepts, in order. With nil it returns all.
func (n *Numbers) Pages(ctx context.Context, keep func(path string) bool) (pages []Entry, err error) {
	err = n.redis.Scan(ctx, redis.Cmdable.HScan, n.keys.counts(), "/*", func(path, text string) {
		if keep == nil || keep(path) {
			pages = append(pages, Entry{path, record.Record(text)})
		}
	})
	return sortedOnce(pages, byPath), err
}

// Paths is Pages without their records.
func (n *Numbers) Paths(ctx context.Context, keep func(path string) bool) ([]string, error) {
	pages, err := n.Pages(ctx, keep)
	return PathsOf(pages), err
}
