package counting

import (
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/tally/tally/internal/refusal"
	"github.com/tally/tally/ratelimit/allowance"
	"github.com/tally/tally/store"
)

// Click gives reactions or takes them back.
type Click struct {
	Kind   string
	Delta  int
	Mine   map[string]int // in place of Kind and Delta: all that the ticket is to hold, which is safe to say twice
	Ticket string         // the browser's random id, by which it can take the reaction back; may be empty
}

// React applies a click to a page.
func (s *Service) React(ctx context.Context, caller Caller, page PageRef, click Click) (Result, error) {
	reaction, err := s.reactionOf(click)
	if err != nil {
		return Result{}, err
	}
	w := write{asks: allowance.Write{Kind: kindOfReaction(reaction), Ticket: click.Ticket}, limit: s.reactionLimit}
	if err := s.admitWrite(ctx, &w, caller, page); err != nil || w.declined != "" {
		return s.decline(ctx, &w, err)
	}
	reaction.Target = w.target
	written, err := w.numbers.React(ctx, reaction)
	if reaction.Vouched = s.vouches(ctx, &w, err); reaction.Vouched {
		written, err = w.numbers.React(ctx, reaction)
	}
	return s.finish(ctx, &w, written, err, Unchanged)
}

// reactionOf checks a click against the configured kinds.
func (s *Service) reactionOf(click Click) (none store.Reaction, err error) {
	kinds := s.config.Reactions
	kind, known := kinds.Find(click.Kind)
	switch {
	case len(click.Ticket) > maxID:
		return none, refusal.Mistake("ticket may be at most %d bytes", maxID)
	case click.Mine != nil && (click.Ticket == "" || click.Kind != ""):
		return none, refusal.Mistake("mine needs a ticket, and takes the place of kind and delta")
	case click.Mine != nil:
		return store.Reaction{Mine: kinds.Allowed(click.Mine), Ticket: click.Ticket}, nil
	case !known:
		return none, refusal.Mistake("kind must be one of %s; TALLY_REACTIONS sets them", strings.Join(kinds.Names(), ", "))
	case click.Delta == 0 || click.Delta > kind.Max || click.Delta < -kind.Max:
		return none, refusal.Mistake("delta for %s must be from -%[2]d to %[2]d, and not 0", kind.Name, kind.Max)
	case click.Ticket == "" && click.Delta != 1 && click.Delta != -1: // the allowance takes each such click for one reader's
		return none, refusal.Mistake("without a ticket, delta must be 1 or -1")
	}
	return store.Reaction{Kind: kind, Delta: click.Delta, Ticket: click.Ticket}, nil
}

func kindOfReaction(r store.Reaction) allowance.Kind {
	switch {
	case r.Delta > 0 || (r.Mine != nil && slices.Max(slices.Collect(maps.Values(r.Mine))) > 0):
		return allowance.Reaction
	case r.Ticket == "":
		return allowance.Removal
	}
	return allowance.OwnReaction
}
