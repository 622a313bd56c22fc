package counting

import (
	"context"

	"github.com/tally/tally/internal/ranking"
	"github.com/tally/tally/internal/refusal"
	"github.com/tally/tally/store"
)

// MaxPagesPerRead is the most pages in one read.
const MaxPagesPerRead = 100

// Counts reads pages without counting anything.
func (s *Service) Counts(ctx context.Context, caller Caller, pages []PageRef) (store.Counts, error) {
	r, err := s.admit(caller)
	if err != nil {
		return store.Counts{}, err
	}
	if len(pages) > MaxPagesPerRead {
		return store.Counts{}, refusal.Mistake("a read takes at most %d pages: split the list", MaxPagesPerRead)
	}
	paths := make([]string, len(pages))
	for i, spelled := range pages {
		page, err := s.name(spelled)
		if err != nil {
			return store.Counts{}, err
		}
		paths[i] = page.Path
	}
	return s.counts(ctx, &r, paths)
}

func (s *Service) counts(ctx context.Context, r *admitted, paths []string) (store.Counts, error) {
	if counts, ok := r.numbers.RecentCounts(paths); ok {
		return counts, nil
	}
	if counts, ok := r.numbers.LastCounts(paths); ok && !s.allowances.MayRead(r.payer()) {
		return counts, nil
	}
	ctx, err := s.admitRead(ctx, r)
	if err != nil {
		return store.Counts{}, err
	}
	return r.numbers.Counts(ctx, paths)
}

// Top returns a stretch of a public ranking.
func (s *Service) Top(ctx context.Context, caller Caller, query ranking.Query) (*ranking.List, error) {
	r, err := s.admit(caller)
	if err != nil {
		return nil, err
	}
	if query, err = query.Checked(); err != nil {
		return nil, refusal.Mistake("%v", err)
	}
	if list, ok := s.rankings.Recent(r.site, query); ok {
		return list, nil
	}
	if ctx, err = s.admitRead(ctx, &r); err != nil {
		return nil, err
	}
	return s.rankings.Top(ctx, r.site, query)
}
