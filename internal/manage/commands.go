package manage

import (
	"context"

	"github.com/tally/tally/internal/config"
	"github.com/tally/tally/store"
)

// upstashFreePlan is how many commands a month Upstash gives away.
const upstashFreePlan = 500_000

// CommandUsage is how many billed Redis commands Tally has sent so far this month.
type CommandUsage struct {
	Month int64  `json:"month"`
	Free  int64  `json:"free"`
	Basis string `json:"basis"` // what Month includes, in words
}

// CommandsThisMonth covers all sites, since one Redis plan pays for them all.
func CommandsThisMonth(ctx context.Context, cfg *config.Config, st *store.Store) (CommandUsage, error) {
	month, err := st.Commands(ctx, cfg.Sites.Names())
	const basis = "Counted by Tally for all its sites, since the month began in UTC or since an upgrade began the count. " +
		"Other users of the same Redis are left out."
	return CommandUsage{month, upstashFreePlan, basis}, err
}
