package admin

import (
	"cmp"
	"context"

	"github.com/gofiber/fiber/v2"

	"github.com/tally/tally/handlers/wire"
	"github.com/tally/tally/internal/manage"
)

const (
	defaultDays = 30
	defaultRows = 20
)

func (r *Routes) overview(ctx context.Context, c *fiber.Ctx, m manage.Manager) error {
	days, err := wire.QueryNumber(c, "days", defaultDays)
	if err != nil {
		return err
	}
	overview, err := m.Overview(ctx, days)
	if err != nil {
		return err
	}
	if overview.Online, err = r.counter.Online(ctx, m.Site); err != nil {
		return err
	}
	return c.JSON(overview)
}

func (r *Routes) pages(ctx context.Context, c *fiber.Ctx, m manage.Manager) error {
	query, err := tableQuery(c)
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

func tableQuery(c *fiber.Ctx) (manage.TableQuery, error) {
	query := manage.TableQuery{Search: wire.Query(c, "q"), Sort: wire.Query(c, "sort")}
	var errs [4]error
	query.Ascending, errs[0] = either(c, "order", "desc", "asc")
	query.Unranked, errs[1] = flag(c, "unranked")
	query.Offset, errs[2] = wire.QueryNumber(c, "offset", 0)
	query.Limit, errs[3] = wire.QueryNumber(c, "limit", defaultRows)
	return query, cmp.Or(errs[:]...)
}

func (r *Routes) page(ctx context.Context, c *fiber.Ctx, m manage.Manager) error {
	days, err := wire.QueryNumber(c, "days", defaultDays)
	if err != nil {
		return err
	}
	history, err := m.Page(ctx, wire.Query(c, "path"), days)
	if err != nil {
		return err
	}
	return c.JSON(history)
}
