package store

import (
	"context"

	"github.com/redis/go-redis/v9"

	"github.com/tally/tally/internal/rules"
)

// Settle moves all that is stored under names that the rules now send elsewhere. It is safe to repeat.
// Tickets and imports' shares stay under the old names, where the rules still find them.
func (s *Site) Settle(ctx context.Context) (moved int, err error) {
	current, err := s.Rules(ctx)
	if err != nil {
		return 0, err
	}
	paths, err := s.Paths(ctx, func(path string) bool { return current.Resolve(path) != path })
	if err != nil {
		return 0, err
	}
	return len(paths), s.settle(ctx, current, paths)
}

// SettlePage is Settle for one page and its former names, which needs no list of all pages.
func (s *Site) SettlePage(ctx context.Context, path string) (moved int, err error) {
	current, err := s.Rules(ctx)
	if err != nil {
		return 0, err
	}
	names := append(current.FormerNames(path), path)
	records, err := s.Records(ctx, names)
	if err != nil {
		return 0, err
	}
	var paths []string
	for i, name := range names {
		if records[i] != "" && current.Resolve(name) != name {
			paths = append(paths, name)
		}
	}
	return len(paths), s.settle(ctx, current, paths)
}

func (s *Site) settle(ctx context.Context, current *rules.Rules, paths []string) error {
	return s.move(ctx, paths, nil, func(paths []string) destination {
		return destination{targets: mapped(paths, current.Resolve)}
	})
}

// Delete drops pages with their days, titles, tickets and shares, and takes their views and reactions off the site's.
// The site's visitors stay, since a HyperLogLog cannot forget.
func (s *Site) Delete(ctx context.Context, paths []string) error {
	current, err := s.Rules(ctx)
	if err != nil {
		return err
	}
	imports, err := s.Imports(ctx)
	if err != nil {
		return err
	}
	// Tickets go first: once a page is gone, the repeat of an interrupted run no longer finds it.
	if err := s.dropTickets(ctx, current, paths); err != nil {
		return err
	}
	err = s.move(ctx, paths, mapped(imports, s.sharesKey), func(paths []string) (nowhere destination) {
		for _, path := range paths {
			nowhere.unshared = append(append(nowhere.unshared, path), current.FormerNames(path)...)
		}
		return nowhere
	})
	if err != nil {
		return err
	}
	return s.dropTickets(ctx, current, paths) // those that came meanwhile
}

// dropTickets has to scan the counts hash, since nothing lists a page's tickets.
func (s *Site) dropTickets(ctx context.Context, current *rules.Rules, paths []string) error {
	doomed := make(map[string]bool, len(paths))
	for _, path := range paths {
		doomed[path] = true
	}
	var fields []string
	err := s.store.link.scan(ctx, redis.Cmdable.HScan, s.keys.counts(), ticketMark+":*", func(field, _ string) {
		if doomed[current.Resolve(ticketOf(field).Path)] {
			fields = append(fields, field)
		}
	})
	if err != nil {
		return err
	}
	return s.store.link.dropFields(ctx, s.keys.counts(), fields)
}
