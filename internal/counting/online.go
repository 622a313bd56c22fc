package counting

import (
	"context"

	"github.com/tally/tally/internal/refusal"
)

// Heartbeat notes that a tab is open, and returns how many are. A bot or a preview only gets the number.
func (s *Service) Heartbeat(ctx context.Context, caller Caller, tab string) (int, error) {
	r, err := s.admit(caller)
	if err != nil {
		return 0, err
	}
	reason, err := s.mayWrite(&r)
	if err != nil {
		return 0, err
	}
	if tab == "" || len(tab) > maxID {
		return 0, refusal.Mistake("tab must be a random string of 1 to %d bytes", maxID)
	}
	if err := s.checkCommandsLeft(&r); err != nil {
		return 0, err
	}
	if reason != "" {
		return s.rooms[r.site].Count(s.charged(ctx, &r))
	}
	return s.rooms[r.site].Beat(s.charged(ctx, &r), tab, r.payer(), func() error { return s.readLimit.spend(ctx, &r) })
}
