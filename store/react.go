package store

import (
	"context"
	"slices"
	"strings"

	"github.com/tally/tally/internal/reaction"
)

// Reaction is one click on a button.
type Reaction struct {
	Page
	Kind   reaction.Kind
	Delta  int    // 1 or -1
	Ticket string // without one, the click draws on a pool that all such clicks share
}

// React gives or takes back a reaction.
//   - Giving one takes back the ticket's reactions of rival kinds.
//   - Nothing changes if the ticket holds the most it may, or has none to take back.
func (s *Site) React(ctx context.Context, r Reaction) (Written, error) {
	return refuseIfFull(s.reactions.Do(ctx, r))
}

func (s *Site) sendReactions(ctx context.Context, lane int, reactions []Reaction) ([]Written, error) {
	ticketOf := make([]int, len(reactions)) // positions as Lua counts; 0 is none
	results, held, err := s.send(ctx, reactScript, Reactions, lane, func(setup *setup) (*write, error) {
		w := &write{keys: []string{s.keys.allTime(Views)}}
		ids := newHasher(setup.secret)
		var tickets []string
		clicks := make([]any, 0, 6*len(reactions))
		for i, r := range reactions {
			position := w.addItem(r.Page)
			if r.Ticket != "" {
				// The path is hashed in, so that a ticket used on two pages does not link them.
				field := ticketField(ids.sum("ticket", r.Path, r.Ticket), r.Path)
				if ticketOf[i] = slices.Index(tickets, field) + 1; ticketOf[i] == 0 {
					tickets, w.args = append(tickets, field), append(w.args, field)
					ticketOf[i] = len(tickets)
				}
			}
			clicks = append(clicks, position, ticketOf[i], r.Kind.Name, r.Delta, r.Kind.Max, strings.Join(r.Kind.Rivals, " "))
		}
		w.args = append(append(w.args, clicks...), len(tickets))
		return w, nil
	})
	for i := range results {
		if ticketOf[i] > 0 {
			results[i].Mine = Record(held[ticketOf[i]-1])
		}
	}
	return results, err
}
