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
	w, err := s.admitWrite(ctx, caller, page)
	if err != nil {
		return Result{}, err
	}
	if w.declined != "" {
		return s.readInstead(ctx, &w)
	}
	if err := spend(ctx, s.viewLimit, "TALLY_VIEW_LIMIT", &w.admitted); err != nil {
		return Result{}, err
	}
	if view.Target = w.page; view.Visitor == "" {
		view.Stranger = w.Addr.String() + " " + w.UserAgent
	}
	written, err := w.numbers.View(ctx, view)
	return s.result(written, err, Repeat)
}

// Charge applies a view's checks and rate limit, but counts nothing.
// It is for writes in other counters' protocols that need no change in Tally, such as making an empty row.
func (s *Service) Charge(ctx context.Context, caller Caller) error {
	w, err := s.admitWrite(ctx, caller, UnknownPage)
	if err != nil || w.declined != "" {
		return err
	}
	return spend(ctx, s.viewLimit, "TALLY_VIEW_LIMIT", &w.admitted)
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
	w, err := s.admitWrite(ctx, caller, page)
	if err != nil {
		return Result{}, err
	}
	if w.declined != "" {
		return s.readInstead(ctx, &w)
	}
	if err := spend(ctx, s.reactionLimit, "TALLY_REACTION_LIMIT", &w.admitted); err != nil {
		return Result{}, err
	}
	written, err := w.numbers.React(ctx, store.Reaction{Target: w.page, Kind: kind, Delta: click.Delta, Ticket: click.Ticket})
	return s.result(written, err, Unchanged)
}

// admittedWrite is a view or a reaction that has passed the guards.
type admittedWrite struct {
	admitted
	page     store.Target
	declined Reason // why it gets the page's numbers but does not count, if so
}

// admitWrite checks the caller and names the page.
func (s *Service) admitWrite(ctx context.Context, caller Caller, page PageRef) (w admittedWrite, err error) {
	if w.admitted, err = s.admit(caller); err != nil {
		return w, err
	}
	if w.declined, err = s.mayWrite(&w.admitted); err != nil {
		return w, err
	}
	if w.page, err = s.name(page); err != nil || w.declined != "" {
		return w, err
	}
	return w, s.moveSlugPages(ctx, &w.admitted)
}

// result words the store's answer for the caller.
func (s *Service) result(written store.Written, err error, ifNotCounted Reason) (Result, error) {
	switch {
	case errors.Is(err, store.ErrTooManyPages):
		return Result{}, refusal.New(refusal.TooManyPages, "%s is a new page, and the site already has the %d that TALLY_MAX_PAGES allows",
			written.Path, s.config.MaxPages)
	case errors.Is(err, store.ErrDamaged):
		return Result{}, refusal.New(refusal.Damaged, "the record of %s in Redis is not as Tally wrote it: mend it with `tally set`", written.Path)
	case written.Counted:
		return Result{Written: written}, err
	}
	return Result{written, ifNotCounted}, err
}

func (s *Service) readInstead(ctx context.Context, w *admittedWrite) (Result, error) {
	counts, err := s.counts(ctx, &w.admitted, []string{w.page.Path})
	if err != nil {
		return Result{}, err
	}
	return Result{store.Written{Path: counts.Paths[0], Page: counts.Pages[0], Site: counts.Site}, w.declined}, nil
}
