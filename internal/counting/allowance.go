package counting

import (
	"context"
	"errors"
	"net/netip"

	"github.com/tally/tally/internal/refusal"
	"github.com/tally/tally/ratelimit/allowance"
	"github.com/tally/tally/store"
	"github.com/tally/tally/store/conn"
)

// payer is the address whose limits a request draws on. It is the zero value for the
// owner's server, which calls for everyone unless it names a reader.
func (r *admitted) payer() netip.Addr {
	if r.hasKey && r.ReaderIP == "" {
		return netip.Addr{}
	}
	return r.Addr
}

// charged returns a context under which every Redis command comes off the caller's allowance.
func (s *Service) charged(ctx context.Context, r *admitted) context.Context {
	payer := r.payer()
	if !s.allowances.Applies(payer) {
		return ctx
	}
	return conn.ChargedTo(ctx, func(commands int64) { s.allowances.Charge(payer, commands) })
}

// checkCommandsLeft refuses a caller whose address has used up today's Redis commands.
func (s *Service) checkCommandsLeft(r *admitted) error {
	if s.allowances.MayRead(r.payer()) {
		return nil
	}
	return refusal.Wait(s.allowances.UntilTomorrow(), "this address has used up today's allowance; TALLY_CROWDS lifts it for an office")
}

func (s *Service) kindOfView(page PageRef) allowance.Kind {
	switch {
	case s.config.RepeatWindow == 0:
		return allowance.AnyView
	case page.unknown:
		return allowance.SiteView
	}
	return allowance.View
}

// drawAllowance either declines a write, or gives it a grant and the limits that the store must hold it to.
func (s *Service) drawAllowance(ctx context.Context, w *write) (err error) {
	w.asks.Addr, w.asks.Page.Site = w.payer(), w.site.Name
	if w.asks.Page.Path, err = w.numbers.Family(ctx, w.target.Path); err != nil {
		return err
	}
	if w.Proof != "" && s.allowances.Applies(w.asks.Addr) {
		sign, err := s.store.DaySigner(ctx)
		if err != nil {
			return err
		}
		var isGood bool
		if w.asks.Proof, isGood = s.allowances.Check(sign, w.asks.Addr, w.asks.Page, w.Proof); !isGood {
			w.declined = Challenged
			return nil
		}
	}
	var verdict allowance.Verdict
	if w.grant, verdict = s.allowances.Admit(w.asks); verdict != allowance.Granted {
		w.declined = w.reasonFor(verdict)
		return nil
	}
	w.target.Limits = store.Limits{Bounds: w.grant.Bounds, ProofID: w.asks.Proof.ID, NoNewPage: !w.grant.MayAddPage}
	return nil
}

func (w *write) reasonFor(verdict allowance.Verdict) Reason {
	if verdict == allowance.NeedsProof && w.CanProve {
		return Challenged
	}
	return PastAllowance
}

func (s *Service) challenge(ctx context.Context, w *write) (*allowance.Challenge, error) {
	sign, err := s.store.DaySigner(ctx)
	if err != nil {
		return nil, err
	}
	return new(s.allowances.Challenge(sign, w.asks.Addr, w.asks.Page)), nil
}

func outcomeOf(written store.Written, err error) allowance.Outcome {
	switch {
	case written.AddedPage:
		return allowance.AddedPage
	case written.Counted:
		return allowance.Counted
	case errors.Is(err, store.ErrPastBound):
		return allowance.PastBound
	case errors.Is(err, store.ErrNoNewPage):
		return allowance.NoNewPage
	case errors.Is(err, conn.ErrUnavailable): // an outage must not use up the day
		return allowance.NotSent
	}
	return allowance.NotCounted
}

// IsConcentrated reports whether most of this instance's traffic today comes from a few addresses.
func (s *Service) IsConcentrated() bool {
	return s.config.Sample == nil && s.allowances.IsConcentrated()
}

// OnConcentrated has tell called when that first shows on a day. It must be set before the first write.
func (s *Service) OnConcentrated(tell func()) {
	if s.config.Sample == nil {
		s.allowances.OnConcentrated = tell
	}
}
