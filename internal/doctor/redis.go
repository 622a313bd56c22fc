package doctor

import (
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/tally/tally/internal/config"
	"github.com/tally/tally/internal/manage"
	"github.com/tally/tally/internal/phrase"
	"github.com/tally/tally/store"
	"github.com/tally/tally/store/conn"
)

// A round trip this long usually means that Redis is on another continent.
const farAway = 100 * time.Millisecond

func examineRedis(ctx context.Context, cfg *config.Config, st *store.Store) []Finding {
	if st == nil {
		return []Finding{fault("connection", phrase.Fixed("no Redis is set, so every count answers 503"), phrase.Fixed("set REDIS_URL, or try `tally local`"))}
	}
	connection := checkConnection(ctx, st)
	findings := []Finding{connection}
	if connection.Level == Fault {
		return findings
	}
	if embedded := cfg.Sample != nil; !embedded {
		for _, server := range st.Servers(ctx) {
			findings = append(findings, onNode(server, checkEviction(server)), onNode(server, checkPersistence(server)))
		}
	}
	for _, s := range cfg.Sites.All() {
		findings = append(findings, checkLayout(ctx, s.Name, st.Site(s.Name)))
	}
	findings = append(findings, checkScripts(ctx, st))
	if slices.ContainsFunc(findings, func(f Finding) bool { return f.Level == Fault && f.Subject != "eviction" && f.Subject != "persistence" }) {
		return findings // the counts cannot be read
	}
	for _, s := range cfg.Sites.All() {
		findings = append(findings, checkTwins(ctx, manage.Manager{Config: cfg, Store: st, Site: s})...)
	}
	alerts := Alerts(ctx, cfg, st)
	if cfg.ArchiveURL != "" && !slices.ContainsFunc(alerts, func(f Finding) bool { return f.Subject == "archive" }) {
		findings = append(findings, fine("archive", "it answers, and mirrors this Redis"))
	}
	return append(findings, alerts...)
}

// checkConnection takes the best of a few pings, since the first may have to connect.
func checkConnection(ctx context.Context, st *store.Store) Finding {
	best := conn.Timeout
	for range 3 {
		start := time.Now()
		if err := st.Ping(ctx); err != nil {
			return failure("connection", err)
		}
		best = min(best, time.Since(start))
	}
	text := phrase.New("Redis answers in %.2f ms", best.Seconds()*1000)
	if best > farAway {
		return warning("connection", phrase.New("%s, and every count waits for that", text), phrase.Fixed("run Tally and Redis in the same region"))
	}
	return fine("connection", "%v", text)
}

func checkLayout(ctx context.Context, name string, numbers *store.Numbers) Finding {
	stored, known, err := numbers.Layout(ctx)
	switch {
	case err != nil:
		return failure("layout", err)
	case stored > known:
		return fault("layout", phrase.New("site %q has layout %d, and this Tally knows only %d", name, stored, known), phrase.Fixed("upgrade Tally"))
	case stored == 0:
		return fine("layout", "site %q has no counts yet", name)
	}
	return fine("layout", "site %q has layout %d", name, stored)
}

func checkScripts(ctx context.Context, st *store.Store) Finding {
	if err := st.Rehearse(ctx); err != nil {
		return failure("scripts", err)
	}
	return fine("scripts", "a trial view was counted and cleared away")
}

func failure(subject string, err error) Finding {
	cause, fix := conn.Explain(err)
	if cause == "unexpected" || !errors.Is(err, conn.ErrUnavailable) {
		fix = phrase.Fixed("check that the server is Redis 6.2 or later, Valkey or Upstash, with no command turned off")
	}
	return fault(subject, phrase.Quote(strings.TrimPrefix(err.Error(), conn.ErrUnavailable.Error()+": ")), fix)
}
