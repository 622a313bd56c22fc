package admin

import (
	"cmp"
	"context"
	"errors"
	"time"

	"github.com/gofiber/fiber/v2"

	"github.com/tally/tally/handlers/wire"
	"github.com/tally/tally/internal/imports/busuanzi"
	"github.com/tally/tally/internal/manage"
	"github.com/tally/tally/internal/refusal"
	"github.com/tally/tally/internal/site"
)

// sitemapTimeout is for all of a site's sitemaps, and within the time that hosts give a request.
const sitemapTimeout = 25 * time.Second

// scraper asks only the service in the settings, and reads sitemaps only from the site.
func (r *Routes) scraper(of *site.Site) *busuanzi.Scraper {
	return &busuanzi.Scraper{Service: r.config.BusuanziURL, Pause: busuanzi.DefaultPause, Site: of, Pages: r.config.Pages}
}

func (r *Routes) busuanziPages(ctx context.Context, c *fiber.Ctx, m manage.Manager) error {
	ctx, cancel := context.WithTimeout(ctx, sitemapTimeout)
	defer cancel()
	pages, err := r.scraper(m.Site).List(ctx, cmp.Or(wire.Query(c, "sitemap"), "sitemap.xml"))
	if err != nil {
		return err
	}
	return c.JSON(fiber.Map{"pages": pages})
}

// askBusuanzi takes one page, so that a lost answer costs one extra view at most.
// The pause before it is made here, because a browser slows the timers of a tab in the background.
func (r *Routes) askBusuanzi(ctx context.Context, c *fiber.Ctx, m manage.Manager) error {
	var body struct {
		Page     string `json:"page"`
		Failures int    `json:"failures"`
	}
	if err := decode(c, &body); err != nil {
		return err
	}
	r.asking.Lock()
	defer r.asking.Unlock()
	answer, err := r.scraper(m.Site).Ask(ctx, body.Page, body.Failures)
	if errors.As(err, new(*refusal.Refusal)) {
		return err
	} else if err != nil {
		problem := wire.NewProblem(fiber.StatusBadGateway, "no_answer", "Busuanzi gave no counts for %s: %v", body.Page, err)
		return refuseWith(c, problem, fiber.Map{"retry": body.Failures+1 < busuanzi.Tries})
	}
	return c.JSON(answer)
}
