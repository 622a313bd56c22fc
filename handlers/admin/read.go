package admin

import (
	"cmp"
	"context"

	"github.com/gofiber/fiber/v2"

	"github.com/tally/tally/handlers/wire"
	"github.com/tally/tally/internal/manage"
	"github.com/tally/tally/internal/site"
)

const (
	defaultDays = 30
	defaultRows = 20
)

func (r *Routes) overview(ctx context.Context, c *fiber.Ctx, s *site.Site) error {
	days, err := wire.QueryNumber(c, "days", defaultDays)
	if err != nil {
		return err
	}
	overview, err := r.manager(s).Overview(ctx, days)
	if err != nil {
		return err
	}
	if overview.Online, err = r.counter.Online(ctx, s); err != nil {
		return err
	}
	return c.JSON(overview)
}

func (r *Routes) pages(ctx context.Context, c *fiber.Ctx, s *site.Site) error {
	query, err := tableQuery(c)
	if err != nil {
		return err
	}
	table, err := r.manager(s).Pages(ctx, query)
	if err != nil {
		return err
	}
	for _, page := range table.Pages {
		r.counter.SeekTitle(s, page.Stored)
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

func (r *Routes) page(ctx context.Context, c *fiber.Ctx, s *site.Site) error {
	days, err := wire.QueryNumber(c, "days", defaultDays)
	if err != nil {
		return err
	}
	history, err := r.manager(s).Page(ctx, wire.Query(c, "path"), days)
	if err != nil {
		return err
	}
	return c.JSON(history)
}
