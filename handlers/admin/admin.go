// Package admin serves the owner's dashboard and the API behind it.
package admin

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"log/slog"
	"strings"
	"sync"
	"time"

	"github.com/gofiber/fiber/v2"

	"github.com/tally/tally/handlers/wire"
	"github.com/tally/tally/internal/config"
	"github.com/tally/tally/internal/counting"
	"github.com/tally/tally/internal/manage"
	"github.com/tally/tally/internal/refusal"
	"github.com/tally/tally/internal/site"
	"github.com/tally/tally/ratelimit"
	"github.com/tally/tally/static"
	"github.com/tally/tally/store"
	"github.com/tally/tally/store/conn"
)

const (
	root    = "/admin"
	apiRoot = root + "/api"
)

// Routes are the owner's routes. A nil *Routes owns no path.
type Routes struct {
	config  *config.Config
	store   *store.Store      // nil if no Redis is set
	counter *counting.Service // likewise
	callers *wire.Callers
	log     *slog.Logger

	tokenHash [sha256.Size]byte
	guesses   *ratelimit.Limiter
	reading   sync.Mutex // one slice of titles at a time, so that a second tab does not double the load on the site
	asking    sync.Mutex // likewise for the pages that Busuanzi is asked about
	transfer  sync.Mutex // an import, an export or a restore holds a whole site in memory
}

// New returns nil if no admin token is set.
func New(cfg *config.Config, st *store.Store, counter *counting.Service, callers *wire.Callers, log *slog.Logger) *Routes {
	if cfg.AdminToken == "" {
		return nil
	}
	return &Routes{
		config: cfg, store: st, counter: counter, callers: callers, log: log,
		tokenHash: sha256.Sum256([]byte(cfg.AdminToken)),
		guesses:   ratelimit.NewLocal(guessLimit, time.Now),
	}
}

// Owns reports whether path is the owner's. Like the router, it ignores case.
func (r *Routes) Owns(path string) bool {
	if r == nil || len(path) < len(root) || !strings.EqualFold(path[:len(root)], root) {
		return false
	}
	return len(path) == len(root) || path[len(root)] == '/'
}

// Mount adds the routes. needsStore wraps those that cannot answer without Redis.
func (r *Routes) Mount(app *fiber.App, needsStore func(fiber.Handler) fiber.Handler) {
	app.Get(root, dashboard())
	api := app.Group(apiRoot, r.guard)
	api.Get("/overview", needsStore(r.onSite(r.overview)))
	api.Get("/pages", needsStore(r.onSite(r.pages)))
	api.Get("/page", needsStore(r.onSite(r.page)))
	api.Get("/referrers", needsStore(r.onSite(r.referrers)))
	api.Post("/titles", needsStore(r.onSite(r.readTitles)))
	api.Post("/set", needsStore(r.onSite(r.set)))
	api.Post("/merge", needsStore(r.onSite(r.merge)))
	api.Get("/twins", needsStore(r.onSite(r.twins)))
	api.Post("/twins", needsStore(r.onSite(r.mergeTwins)))
	api.Post("/hide", needsStore(r.onSite(r.hide)))
	api.Post("/delete", needsStore(r.onSite(r.delete)))
	api.Get("/prune/suspects", needsStore(r.onSite(r.suspects)))
	api.Post("/prune/check", needsStore(r.onSite(r.missing)))
	api.Post("/prune/delete", needsStore(r.onSite(r.prune)))
	api.Get("/export", needsStore(r.onSite(r.export)))
	api.Post("/import", r.receiveFile, needsStore(r.onSite(r.importFile)))
	api.Get("/busuanzi/pages", needsStore(r.onSite(r.busuanziPages)))
	api.Post("/busuanzi/ask", needsStore(r.onSite(r.askBusuanzi)))
	api.Post("/restore", r.receiveFile, needsStore(r.onSite(r.restoreBackup)))
	api.Get("/restore/archive", needsStore(r.onSite(r.compareArchive)))
	api.Post("/restore/archive", needsStore(r.onSite(r.restoreArchive)))
	api.Get("/uncounted", needsStore(r.onSite(r.uncounted)))
	api.Get("/alerts", needsStore(r.onSite(r.alerts)))
	api.Get("/setup", r.onSite(r.setup))
}

// dashboard needs no token: the page holds no numbers, and asks for the token itself.
func dashboard() fiber.Handler {
	page, policy := wire.Asset(fiber.MIMETextHTMLCharsetUTF8, static.Dashboard), static.DashboardPolicy()
	return func(c *fiber.Ctx) error {
		err := page(c)
		c.Set(fiber.HeaderCacheControl, "no-store")
		c.Set(fiber.HeaderContentSecurityPolicy, policy)
		return err
	}
}

// siteHandler answers about the site that the request names, or else the default one.
type siteHandler func(ctx context.Context, c *fiber.Ctx, m manage.Manager) error

func (r *Routes) onSite(handle siteHandler) fiber.Handler {
	return func(c *fiber.Ctx) error {
		name := cmp.Or(c.Query("site"), site.DefaultName)
		s, known := r.config.Sites.Named(name)
		if !known {
			return refusal.Mistake("there is no site named %.64q: add it to TALLY_SITES, or leave site out", name)
		}
		err := handle(conn.ForOwner(c.UserContext()), c, manage.Manager{Config: r.config, Store: r.store, Site: s})
		if errors.Is(err, manage.ErrCutShort) {
			problem := wire.ProblemOf(err).Saying("Redis stopped answering, so the change may have been made in part or in full: it is safe to send it again")
			return refuseWith(c, problem, fiber.Map{"begun": true})
		}
		return err
	}
}
