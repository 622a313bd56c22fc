package admin

import (
	"cmp"
	"context"

	"github.com/gofiber/fiber/v2"

	"github.com/tally/tally/handlers/wire"
	"github.com/tally/tally/internal/manage"
	"github.com/tally/tally/store"
)

const (
	defaultDays = 30
	defaultRows = 20
)

// periodOf reads the parameters days and to.
func periodOf(c *fiber.Ctx, m manage.Manager) (manage.Period, error) {
	days, err := wire.QueryNumber(c, "days", defaultDays)
	if err != nil {
		return manage.Period{}, err
	}
	return m.LastDays(days, store.Day(wire.Query(c, "to")))
}

// sitePeriod is periodOf, and also takes days=all.
func sitePeriod(ctx context.Context, c *fiber.Ctx, m manage.Manager) (manage.Period, error) {
	if c.Query("days") == "all" {
		return m.AllDays(ctx, store.Day(wire.Query(c, "to")))
	}
	return periodOf(c, m)
}

func (r *Routes) overview(ctx context.Context, c *fiber.Ctx, m manage.Manager) error {
	period, err := sitePeriod(ctx, c, m)
	if err != nil {
		return err
	}
	online, err := r.counter.Online(ctx, m.Site)
	if err != nil {
		return err
	}
	overview, err := m.Overview(ctx, period, online)
	if err != nil {
		return err
	}
	return c.JSON(overview)
}

func (r *Routes) pages(ctx context.Context, c *fiber.Ctx, m manage.Manager) error {
	query, err := tableQuery(c, m)
	if err != nil {
		return err
	}
	table, err := m.Pages(ctx, query)
	if err != nil {
		return err
	}
	for _, page := range table.Pages {
		r.counter.SeekTitle(ctx, m.Site, page.Stored)
	}
	return c.JSON(table)
}

func tableQuery(c *fiber.Ctx, m manage.Manager) (manage.TableQuery, error) {
	query := manage.TableQuery{Search: wire.Query(c, "q"), Sort: wire.Query(c, "sort")}
	var errs [5]error
	query.Ascending, errs[0] = either(c, "order", "desc", "asc")
	query.Unranked, errs[1] = flag(c, "unranked")
	query.Offset, errs[2] = wire.QueryNumber(c, "offset", 0)
	query.Limit, errs[3] = wire.QueryNumber(c, "limit", defaultRows)
	if c.Query("days") != "" || c.Query("to") != "" {
		query.Period, errs[4] = periodOf(c, m)
	}
	return query, cmp.Or(errs[:]...)
}

func (r *Routes) page(ctx context.Context, c *fiber.Ctx, m manage.Manager) error {
	period, err := periodOf(c, m)
	if err != nil {
		return err
	}
	history, err := m.Page(ctx, wire.Query(c, "path"), period)
	if err != nil {
		return err
	}
	return c.JSON(history)
}

func (r *Routes) referrers(ctx context.Context, c *fiber.Ctx, m manage.Manager) error {
	period, err := periodOf(c, m)
	if err != nil {
		return err
	}
	referrals, err := m.Referrers(ctx, wire.Query(c, "path"), period)
	if err != nil {
		return err
	}
	return c.JSON(referrals)
}

func (r *Routes) readTitles(ctx context.Context, c *fiber.Ctx, m manage.Manager) error {
	r.reading.Lock()
	defer r.reading.Unlock()
	progress, err := m.ReadTitles(ctx)
	if err != nil {
		return err
	}
	return c.JSON(progress)
}
