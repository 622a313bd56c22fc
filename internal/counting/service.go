// Package counting holds the rules for what counts. Every way in goes through it.
package counting

import (
	"time"

	"github.com/tally/tally/internal/config"
	"github.com/tally/tally/internal/counting/online"
	"github.com/tally/tally/internal/ranking"
	"github.com/tally/tally/internal/site"
	"github.com/tally/tally/ratelimit"
	"github.com/tally/tally/ratelimit/allowance"
	"github.com/tally/tally/store"
)

// Service counts and reads on behalf of callers. Its errors are a *refusal.Refusal or wrap conn.ErrUnavailable.
type Service struct {
	config   *config.Config
	store    *store.Store
	numbers  map[*site.Site]*store.Numbers
	rooms    map[*site.Site]*online.Room
	rankings *ranking.Lists
	refused  refusedOrigins
	ready    readiness

	viewLimit, reactionLimit, readLimit limit
	allowances                          *allowance.Book
}

// New returns a service that keeps its numbers in st.
func New(cfg *config.Config, st *store.Store, now func() time.Time) *Service {
	s := &Service{
		config:        cfg,
		store:         st,
		numbers:       map[*site.Site]*store.Numbers{},
		rooms:         map[*site.Site]*online.Room{},
		rankings:      ranking.New(cfg, st, now),
		refused:       refusedOrigins{now: now},
		ready:         readiness{now: now},
		viewLimit:     limit{ratelimit.NewShared(cfg.Prefix+":views", cfg.ViewLimit, st, now), "TALLY_VIEW_LIMIT"},
		reactionLimit: limit{ratelimit.NewShared(cfg.Prefix+":reactions", cfg.ReactionLimit, st, now), "TALLY_REACTION_LIMIT"},
		readLimit:     limit{ratelimit.NewLocal(cfg.ReadLimit, now), "TALLY_READ_LIMIT"},
		allowances:    allowance.NewBook(cfg.Allowance, cfg.Crowds, now),
	}
	for _, site := range cfg.Sites.All() {
		s.numbers[site] = st.Site(site.Name)
		s.rooms[site] = online.NewRoom(s.numbers[site], s.allowances, now)
		if cfg.OnVercel {
			s.rooms[site].ShareEagerly()
		}
	}
	return s
}
