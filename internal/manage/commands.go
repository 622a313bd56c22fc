package manage

import (
	"context"
	"fmt"
	"math"

	"github.com/tally/tally/internal/config"
	"github.com/tally/tally/store"
)

const (
	upstashFreePlan = 500_000
	month           = 30 // days

	// Commands, as docs/performance.md and docs/archive.md give them. A view comes
	// with the post's read, and with half a list page's.
	perView        = 11.5
	perReaction    = 5
	perArchiveSync = 5
)

// Estimate is a month's Redis commands at the recent pace.
type Estimate struct {
	Month int64  `json:"month"`
	Free  int64  `json:"free"`
	Basis string `json:"basis"`
}

// EstimateCommands covers all sites, since they share the plan.
func EstimateCommands(ctx context.Context, cfg *config.Config, st *store.Store) (Estimate, error) {
	var views, reactions int64
	days := 1 // since the first with a count
	for _, site := range cfg.Sites.All() {
		chart, err := Manager{cfg, st, site}.chart(ctx, month, store.SiteEntry)
		if err != nil {
			return Estimate{}, err
		}
		for i, day := range chart {
			if views, reactions = views+day.Views, reactions+day.Reactions; day.Views+day.Reactions > 0 {
				days = max(days, month-i)
			}
		}
	}
	pace := float64(month) / float64(days)
	commands, with := pace*(perView*float64(views)+perReaction*float64(reactions)), ""
	if cfg.ArchiveURL != "" {
		// It syncs in each minute that has a write, and writes come at random.
		const minutes = month * 24 * 60
		commands += perArchiveSync * minutes * (1 - math.Exp(-pace*float64(views+reactions)/minutes))
		with = ", with the archive"
	}
	return Estimate{int64(commands), upstashFreePlan, fmt.Sprintf(
		`From %d views and %d reactions on all sites over %d of the last %d days%s. Repeat views, rankings and "online now" add to it.`,
		views, reactions, days, month, with)}, nil
}
