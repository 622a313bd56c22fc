package store

import (
	"cmp"
	"context"
	"slices"
	"strconv"
	"strings"

	"github.com/tally/tally/internal/reaction"
	"github.com/tally/tally/internal/rules"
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
	return refusal(s.reactions.Do(ctx, r))
}

func (s *Site) sendReactions(ctx context.Context, lane int, reactions []Reaction) ([]Written, error) {
	ticketsOf := make([][]int, len(reactions))
	results, held, err := s.send(ctx, reactScript, Reactions, lane, func(setup *setup) (*write, error) {
		w := newWrite(len(reactions))
		w.keys = []string{s.keys.allTime(Views)}
		tickets := ticketList{fields: make([]string, 0, len(reactions)), ids: setup.ids, rules: setup.rules}
		clicks := make([]any, 0, 6*len(reactions))
		for i, r := range reactions {
			position := w.addItem(setup, r.Page)
			ticketsOf[i] = tickets.add(w.paths[position-1], r.Ticket)
			positions := strings.Join(mapped(ticketsOf[i], strconv.Itoa), " ")
			clicks = append(clicks, position, positions, r.Kind.Name, r.Delta, r.Kind.Max, strings.Join(r.Kind.Rivals, " "))
		}
		w.args = append(append(appendAll(make([]any, 0, len(tickets.fields)+len(clicks)+1), tickets.fields), clicks...), len(tickets.fields))
		return w, nil
	})
	for i := range results {
		for _, position := range ticketsOf[i] {
			results[i].Mine = cmp.Or(results[i].Mine, Record(held[position-1]))
		}
	}
	return results, err
}

// ticketList is the fields of a batch's tickets, each once.
type ticketList struct {
	ids    *keyring
	rules  *rules.Rules
	fields []string
}

// add returns where a ticket may be, as Lua counts: it stays under the name that the page had at the time.
func (t *ticketList) add(path, ticket string) (positions []int) {
	if ticket == "" {
		return nil
	}
	for _, name := range append([]string{path}, t.rules.FormerNames(path)...) {
		// The name is hashed in, so that a ticket used on two pages does not link them.
		field := ticketField(t.ids.sum("ticket", name, ticket), name)
		index := slices.Index(t.fields, field)
		if index < 0 {
			index, t.fields = len(t.fields), append(t.fields, field)
		}
		positions = append(positions, index+1)
	}
	return positions
}
