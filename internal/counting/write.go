package counting

import (
	"context"
	"errors"

	"github.com/tally/tally/internal/referrer"
	"github.com/tally/tally/internal/refusal"
	"github.com/tally/tally/ratelimit/allowance"
	"github.com/tally/tally/store"
)

// maxID is the most bytes in a visitor id, a ticket or a tab id.
const maxID = 128

// Result is a page's numbers after a write, whether it counted or not.
type Result struct {
	store.Written
	Reason    Reason               // why it did not count
	Challenge *allowance.Challenge // with that reason
}

// Reader is what a view says of its reader. Either field may be empty.
type Reader struct {
	Visitor  string
	Referrer string // the address or host of the page that sent them
}

// View counts one reading of a page.
func (s *Service) View(ctx context.Context, caller Caller, page PageRef, reader Reader) (Result, error) {
	if len(reader.Visitor) > maxID {
		return Result{}, refusal.Mistake("visitor may be at most %d bytes", maxID)
	}
	return s.view(ctx, caller, page, store.View{Visitor: reader.Visitor, Referrer: reader.Referrer})
}

// FirstViewOfDay is View for a reader with no id, whose browser says that it has not been here today.
// It adds a visitor too, known by a hash of the address and user agent that changes daily.
func (s *Service) FirstViewOfDay(ctx context.Context, caller Caller, page PageRef) (Result, error) {
	return s.view(ctx, caller, page, store.View{StrangerVisits: true})
}

func (s *Service) view(ctx context.Context, caller Caller, page PageRef, view store.View) (Result, error) {
	w := write{asks: allowance.Write{Kind: s.kindOfView(page)}, limit: s.viewLimit}
	if err := s.admitWrite(ctx, &w, caller, page); err != nil || w.declined != "" {
		return s.decline(ctx, &w, err)
	}
	view.Referrer = referrer.Tidy(view.Referrer, w.site)
	if view.Target = w.target; view.Visitor == "" {
		view.Stranger = w.Addr.String() + " " + w.UserAgent
	}
	written, err := w.numbers.View(ctx, view)
	if view.Vouched = s.vouches(ctx, &w, err); view.Vouched {
		written, err = w.numbers.View(ctx, view)
	}
	return s.finish(ctx, &w, written, err, Repeat)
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
	if err := s.checkCommandsLeft(&r); err != nil {
		return err
	}
	return s.viewLimit.spend(s.charged(ctx, &r), &r)
}

// write is a view or a reaction on its way through the guards.
type write struct {
	admitted
	asks  allowance.Write
	limit limit

	target   store.Target
	grant    allowance.Grant
	declined Reason // why it gets the page's numbers but does not count, if so
}

// admitWrite checks the caller, names the page, and draws on the address's allowance and its rate limit.
func (s *Service) admitWrite(ctx context.Context, w *write, caller Caller, page PageRef) (err error) {
	if w.admitted, err = s.admit(caller); err != nil {
		return err
	}
	if w.declined, err = s.mayWrite(&w.admitted); err != nil {
		return err
	}
	if w.target, err = s.name(page); err != nil || w.declined != "" {
		return err
	}
	if s.allowances.Applies(w.payer()) { // which needs the salt
		if err := w.numbers.WarmUp(ctx); err != nil {
			return err
		}
	}
	if err := s.moveSlugPages(ctx, &w.admitted); err != nil {
		return err
	}
	// A proof stands in for the rate limit, which a class that reacts all at once would pass.
	if err := s.drawAllowance(ctx, w); err != nil || w.declined != "" || w.grant.IsProven() {
		return err
	}
	if err = w.limit.spend(s.charged(ctx, &w.admitted), &w.admitted); err != nil {
		s.allowances.Settle(w.grant, allowance.NotSent)
	}
	return err
}

// decline answers a write that was not sent to Redis: with its error, or else with the page's numbers.
func (s *Service) decline(ctx context.Context, w *write, err error) (Result, error) {
	if err != nil {
		return Result{}, w.noteRefusal(err)
	}
	counts, err := s.countsInstead(ctx, w)
	if err != nil {
		return Result{}, w.noteRefusal(err)
	}
	numbers := store.Written{Path: counts.Paths[0], Page: counts.Pages[0], Site: counts.Site, Today: counts.Today}
	return s.notCounted(ctx, w, numbers, w.declined)
}

func (s *Service) countsInstead(ctx context.Context, w *write) (store.Counts, error) {
	paths := []string{w.target.Path}
	if w.declined == Challenged || w.declined == PastAllowance {
		if counts, ok := w.numbers.LastCounts(paths); ok { // so that a script's refused writes cost no command
			return counts, nil
		}
	}
	if w.declined == Challenged && s.allowances.MayReadForChallenge(w.payer()) {
		return w.numbers.Counts(s.charged(ctx, &w.admitted), paths)
	}
	return s.counts(ctx, &w.admitted, paths)
}

// finish settles the allowance, and words the store's answer for the caller.
func (s *Service) finish(ctx context.Context, w *write, written store.Written, err error, ifUnchanged Reason) (Result, error) {
	outcome := outcomeOf(written, err)
	s.allowances.Settle(w.grant, outcome)
	if written.Lookups > 0 {
		s.allowances.Charge(w.payer(), int64(written.Lookups*store.CommandsPerLookup))
	}
	if w.grant.Proof.ID != "" && !errors.Is(err, store.ErrProofUsed) {
		w.note(Challenged, written, -1) // the challenge has been answered after all
	}
	switch {
	case errors.Is(err, store.ErrTooManyPages):
		return Result{}, w.noteRefusal(refusal.New(refusal.TooManyPages,
			"%s is a new page, and the site already has the %d that TALLY_MAX_PAGES allows", written.Path, s.config.MaxPages))
	case errors.Is(err, store.ErrDamaged):
		return Result{}, refusal.New(refusal.Damaged, "the record of %s in Redis is not as Tally wrote it: mend it with `tally set`", written.Path)
	case errors.Is(err, store.ErrPastBound), errors.Is(err, store.ErrNoNewPage), errors.Is(err, store.ErrProofUsed):
		return s.notCounted(ctx, w, written, w.reasonFor(s.allowances.Reconsider(w.grant, outcome)))
	case err != nil || written.Counted:
		return Result{Written: written}, err
	}
	return s.notCounted(ctx, w, written, ifUnchanged)
}

func (s *Service) notCounted(ctx context.Context, w *write, written store.Written, reason Reason) (result Result, err error) {
	w.note(reason, written, 1)
	if result = (Result{Written: written, Reason: reason}); reason == Challenged {
		result.Challenge, err = s.challenge(ctx, w)
	}
	return result, err
}
