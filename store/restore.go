package store

import (
	"context"
	"slices"

	"github.com/tally/tally/internal/rules"
)

// Addition is numbers from elsewhere for a page, or for SiteEntry.
type Addition struct {
	Path   string
	Record Record // without a Sketch, its uniques must be in uniques:carried too
	Sketch []byte // a HyperLogLog as Redis stores it, if the store MovesSketches
}

// Add adds each record to its page, and the views and reactions in it to the site. No day changes.
func (s *Site) Add(ctx context.Context, additions []Addition) error {
	size := editChunk
	if slices.ContainsFunc(additions, func(a Addition) bool { return a.Sketch != nil }) {
		size = sketchChunk
	}
	for additions := range slices.Chunk(additions, size) {
		err := s.edit(ctx, addScript, func(rules *rules.Rules) edit {
			e := edit{keys: []string{s.keys.scratch()}}
			for _, addition := range additions {
				path := rules.Resolve(addition.Path)
				e.paths, e.keys = append(e.paths, path), append(e.keys, s.keys.visitors(path))
				e.args = append(e.args, string(addition.Record), addition.Sketch)
			}
			return e
		})
		if err != nil {
			return err
		}
	}
	return s.recheckSlugs(ctx, additions)
}

// PutTickets stores tickets that were hashed with the site's secret. It changes no count.
func (s *Site) PutTickets(ctx context.Context, tickets []Ticket) error {
	pairs := make([]string, 0, 2*len(tickets))
	for _, ticket := range tickets {
		pairs = append(pairs, ticketField(ticket.Hash, ticket.Path), string(ticket.Held))
	}
	return s.store.link.putFields(ctx, s.keys.counts(), pairs)
}

// Adopt hashes visitors and tickets with this secret from now on.
func (s *Site) Adopt(ctx context.Context, secret string) error {
	return s.changeSetup(ctx, fieldSecret, func(*setup) (string, error) { return secret, nil })
}

// Clear drops all that lasts of the site.
func (s *Site) Clear(ctx context.Context) error {
	defer s.edited()
	if _, err := s.loadSetup(ctx); err != nil { // a newer layout has keys that this one does not know
		return err
	}
	paths, err := s.Paths(ctx, func(string) bool { return true })
	if err != nil {
		return err
	}
	imports, err := s.Imports(ctx)
	if err != nil {
		return err
	}
	// The keys that list others go last, so that an interrupted run can be repeated.
	listed := append(mapped(paths, s.keys.visitors), mapped(imports, s.sharesKey)...)
	last := []string{
		s.keys.counts(), s.keys.allTime(Views), s.keys.allTime(Reactions),
		s.keys.visitors(SiteEntry), s.keys.titles(), s.keys.imports(),
	}
	for _, day := range s.store.keptDays() {
		last = append(last, s.keys.day(Views, day), s.keys.day(Reactions, day))
	}
	if err := s.store.link.dropKeys(ctx, listed...); err != nil {
		return err
	}
	defer s.setup.Store(nil)
	return s.store.link.dropKeys(ctx, last...)
}
