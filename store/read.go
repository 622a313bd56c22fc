package store

import "context"

// Counts is the numbers of a site and of some of its pages.
type Counts struct {
	Site  Record
	Paths []string // after any move
	Pages []Record // in the order asked for; empty for a page never seen
}

// RecentCounts is Counts from memory, if all of it was read or written in the last few seconds.
func (s *Site) RecentCounts(paths []string) (counts Counts, ok bool) {
	setup, now := s.setup.Load(), s.store.options.Now()
	if counts.Site, ok = s.store.recent.get(setup, now, fieldSite); !ok {
		return Counts{}, false
	}
	counts.Paths, counts.Pages = mapped(paths, setup.rules.Resolve), make([]Record, len(paths))
	for i, path := range counts.Paths {
		if counts.Pages[i], ok = s.store.recent.get(setup, now, path); !ok {
			return Counts{}, false
		}
	}
	return counts, true
}

// Counts reads the site's totals and the pages' numbers with one command.
func (s *Site) Counts(ctx context.Context, paths []string) (counts Counts, err error) {
	ctx, cancel := bounded(ctx)
	defer cancel()
	s.store.recent.reading.Add(1)
	defer s.store.recent.reading.Add(-1)
	now := s.store.now()
	err = s.withSetup(ctx, func(setup *setup) error {
		paths := mapped(paths, setup.rules.Resolve)
		values, err := s.fieldsUnder(ctx, setup, append([]string{fieldSerial, fieldSite}, paths...)...)
		if err != nil {
			return err
		}
		serial, site, pages := values[0], values[1], values[2:]
		s.store.recent.keep(setup, now, serial, site, paths, pages)
		counts = Counts{Site: Record(site), Paths: paths, Pages: mapped(pages, asRecord)}
		return nil
	})
	return counts, err
}
