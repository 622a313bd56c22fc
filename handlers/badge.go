package handlers

import (
	"cmp"
	"strings"

	"github.com/gofiber/fiber/v2"

	"github.com/tally/tally/handlers/wire"
	"github.com/tally/tally/internal/badge"
	"github.com/tally/tally/internal/counting"
)

func (a *api) badge(c *fiber.Ctx) error {
	metric := c.Query("metric", "views")
	if metric != "views" && metric != "uniques" {
		kind, known := a.kinds.Find(metric)
		if !known {
			return wire.BadRequest("metric must be views, uniques, %s", strings.Join(a.kinds.Names(), ", "))
		}
		metric = kind.Name
	}
	drawing, err := badge.New(cmp.Or(c.Query("label"), metric), c.Query("color"))
	if err != nil {
		return wire.BadRequest("%v", err)
	}
	page, err := queriedPage(c)
	if err != nil {
		return err
	}
	var pages []counting.PageRef
	if page.Spelling != "" {
		pages = append(pages, page)
	}
	counts, err := a.Counter.Counts(c.UserContext(), a.caller(c, envelope{}), pages)
	if err != nil {
		return err
	}
	record := counts.Site
	if len(pages) > 0 {
		record = counts.Pages[0]
	}

	c.Response().Header.SetContentType("image/svg+xml; charset=utf-8")
	wire.SetHeader(c, fiber.HeaderCacheControl, "max-age=60")
	wire.SetHeader(c, fiber.HeaderXContentTypeOptions, "nosniff")
	wire.SetHeader(c, fiber.HeaderContentSecurityPolicy, "default-src 'none'; sandbox") // when opened as a page
	var buffer [640]byte
	c.Response().SetBody(drawing.Append(buffer[:0], record.Get(metric)))
	return nil
}
