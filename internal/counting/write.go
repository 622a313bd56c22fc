package counting

import (
	"context"
	"errors"
	"strings"

	"github.com/tally/tally/internal/refusal"
	"github.com/tally/tally/store"
)

// maxID is the most bytes in a visitor id, a ticket or a tab id.
const maxID = 128

// Result is a page's numbers after a write, whether it counted or not.
type Result struct {
	store.Written
	Reason Reason // why it did not count
}

// View counts one reading of a page. The visitor may be empty.
func (s *Service) View(ctx context.Context, caller Caller, page PageRef, visitor string) (Result, error) {
	if len(visitor) > maxID {
		return Result{}, refusal.Mistake("visitor may be at most %d bytes", maxID)
	}
	return s.view(ctx, caller, page, store.View{Visitor: visitor})
}

// FirstViewOfDay is View for a reader with no id, whose browser says that it has not been here today.
// It adds a visitor too, known by a hash of the address and user agent that changes daily.
func (s *Service) FirstViewOfDay(ctx context.Context, caller Caller, page PageRef) (Result, error) {
	return s.view(ctx, caller, page, store.View{StrangerVisits: true})
}

func (s *Service) view(ctx context.Context, caller Caller, page PageRef, view store.View) (Result, error) {
	return s.write(ctx, caller, page, Repeat, func(r admitted, page store.Target) (store.Written, error) {
		if err := spend(ctx, s.viewLimit, "TALLY_VIEW_LIMIT", &r); err != nil {
			return store.Written{}, err
		}
		if view.Target = page; view.Visitor == "" {
			view.Stranger = r.Addr.String() + " " + r.UserAgent
		}
		return r.numbers.View(ctx, view)
	})
}

// Charge applies a view's checks and rate limit, but counts nothing.
// It is for writes in other counters' protocols that need no change in Tally, such as making an empty row.
func (s *Service) Charge(ctx context.Context, caller Caller) error {
	r, err := s.admit(caller)
	if err != nil {
		return err
	}
	if reason, err := s.mayWrite(&r); reason != "" || err != nil {
		return err
	}
	return spend(ctx, s.viewLimit, "TALLY_VIEW_LIMIT", &r)
}

// Click gives a reaction or takes one back.
type Click struct {
	Kind   string
	Delta  int
	Ticket string // the browser's random id, by which it can take the reaction back; may be empty
}

// React applies a click to a page.
func (s *Service) React(ctx context.Context, caller Caller, page PageRef, click Click) (Result, error) {
	kind, known := s.config.Reactions.Find(click.Kind)
	switch {
	case !known:
		return Result{}, refusal.Mistake("kind must be one of %s; TALLY_REACTIONS sets them",
			strings.Join(s.config.Reactions.Names(), ", "))
	case click.Delta != 1 && click.Delta != -1:
		return Result{}, refusal.Mistake("delta must be 1 or -1")
	case len(click.Ticket) > maxID:
		return Result{}, refusal.Mistake("ticket may be at most %d bytes", maxID)
	}
	return s.write(ctx, caller, page, Unchanged, func(r admitted, page store.Target) (store.Written, error) {
		if err := spend(ctx, s.reactionLimit, "TALLY_REACTION_LIMIT", &r); err != nil {
			return store.Written{}, err
		}
		return r.numbers.React(ctx, store.Reaction{Target: page, Kind: kind, Delta: click.Delta, Ticket: click.Ticket})
	})
}

// write checks the caller, names the page, and calls apply to store the view or reaction.
// ifNotCounted is the Reason to give if the store then changes nothing.
func (s *Service) write(
	ctx context.Context, caller Caller, spelled PageRef, ifNotCounted Reason,
	apply func(admitted, store.Target) (store.Written, error),
) (Result, error) {
	r, err := s.admit(caller)
	if err != nil {
		return Result{}, err
	}
	reason, err := s.mayWrite(&r)
	if err != nil {
		return Result{}, err
	}
	page, err := s.name(spelled)
	if err != nil {
		return Result{}, err
	}
	if reason != "" {
		return s.readInstead(ctx, &r, page.Path, reason)
	}
	if err := s.moveSlugPages(ctx, &r); err != nil {
		return Result{}, err
	}

	written, err := apply(r, page)
	if errors.Is(err, store.ErrTooManyPages) {
		return Result{}, refusal.New(refusal.TooManyPages, "%s is a new page, and the site already has the %d that TALLY_MAX_PAGES allows",
			written.Path, s.config.MaxPages)
	}
	if errors.Is(err, store.ErrDamaged) {
		return Result{}, refusal.New(refusal.Damaged, "the record of %s in Redis is not as Tally wrote it: mend it with `tally set`", written.Path)
	}
	if !written.Counted {
		reason = ifNotCounted
	}
	return Result{written, reason}, err
}

func (s *Service) readInstead(ctx context.Context, r *admitted, path string, reason Reason) (Result, error) {
	counts, err := s.counts(ctx, r, []string{path})
	if err != nil {
		return Result{}, err
	}
	return Result{store.Written{Path: counts.Paths[0], Page: counts.Pages[0], Site: counts.Site}, reason}, nil
}
