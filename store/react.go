package store

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/tally/tally/internal/reaction"
	"github.com/tally/tally/store/lua"
	"github.com/tally/tally/store/record"
)

// Reaction is a change to what one reader has given a page.
type Reaction struct {
	Target
	Kind   reaction.Kind
	Delta  int
	Mine   map[string]int // in place of Kind and Delta: how many of each kind the ticket is to hold
	Ticket string         // without one, the click draws on a pool that all such clicks share
}

// steps words a reaction for lua/react.lua. To add n, up to n, is to end with n.
func (r Reaction) steps() string {
	var steps string
	add := func(kind string, delta, most int) {
		steps += kind + " " + strconv.Itoa(delta) + " " + strconv.Itoa(most) + " "
	}
	for _, kind := range slices.Sorted(maps.Keys(r.Mine)) {
		add(kind, r.Mine[kind], r.Mine[kind])
	}
	if r.Delta != 0 {
		add(r.Kind.Name, r.Delta, r.Kind.Max)
	}
	if r.Delta > 0 {
		for _, rival := range r.Kind.Rivals {
			add(rival, 0, 0)
		}
	}
	return steps
}

// React gives or takes back reactions, in one atomic step.
//   - Giving one takes back the ticket's reactions of rival kinds.
//   - A delta stops at the most that a ticket may hold, and at none.
func (n *Numbers) React(ctx context.Context, r Reaction) (Written, error) {
	return submit(ctx, n, n.reactions, r)
}

// sendReactions is called by the queue, for the reactions that arrived together.
func (n *Numbers) sendReactions(ctx context.Context, lane int, reactions []Reaction) ([]Written, error) {
	state, err := n.writableState(ctx)
	if err != nil {
		return nil, err
	}
	w := n.newBatchCall(state, Reactions, lane, len(reactions))
	tickets := ticketList{state: state, fields: make([]string, 0, len(reactions))}
	ticketsOf := make([][]int, len(reactions))
	for i, r := range reactions {
		ticketsOf[i] = tickets.add(w.add(r.Target), r.Ticket)
	}
	results, held, err := w.send(ctx, lua.React, lua.Named{}, lua.Named{
		"tickets":   tickets.fields,
		"ticketsOf": mapped(ticketsOf, func(indexes []int) string { return strings.Join(mapped(indexes, position), " ") }),
		"steps":     mapped(reactions, Reaction.steps),
		"unranked":  record.Unranked,
	})
	for i := range results {
		for _, index := range ticketsOf[i] {
			results[i].Mine = cmp.Or(results[i].Mine, record.Record(held[index]))
		}
	}
	return results, err
}

// ticketList is the fields of a batch's tickets, each once.
type ticketList struct {
	state  *siteState
	fields []string
}

// add returns the indexes of the fields that a ticket may be in: it stays under the name that the page had at the time.
func (t *ticketList) add(path, ticket string) (indexes []int) {
	if ticket == "" {
		return nil
	}
	for _, name := range append([]string{path}, t.state.overrides.FormerNames(path)...) {
		// The name is hashed in, so that a ticket used on two pages does not link them.
		field := ticketField(t.state.ids.sum("ticket", name, ticket), name)
		index := slices.Index(t.fields, field)
		if index < 0 {
			index, t.fields = len(t.fields), append(t.fields, field)
		}
		indexes = append(indexes, index)
	}
	return indexes
}
