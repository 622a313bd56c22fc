package handlers

import (
	"strconv"

	"github.com/gofiber/fiber/v2"

	"github.com/tally/tally/internal/popular"
	"github.com/tally/tally/store"
)

func (a *api) top(c *fiber.Ctx) (err error) {
	q := popular.Query{By: store.Metric(query(c, "by")), Period: query(c, "period"), Prefix: query(c, "prefix")}
	if q.Limit, err = queryNumber(c, "limit", popular.DefaultLimit); err != nil {
		return err
	}
	if q.Offset, err = queryNumber(c, "offset", 0); err != nil {
		return err
	}
	if q.Titled, err = strconv.ParseBool(c.Query("titled", "false")); err != nil {
		return badRequest("titled must be true or false")
	}
	entries, err := a.Counter.Top(c.UserContext(), a.caller(c, envelope{}), q)
	if err != nil {
		return err
	}
	return answer(c, func(o object) {
		o.objects("top", len(entries), func(i int) {
			o.text("path", entries[i].Path)
			o.e.FieldStart("score")
			o.e.Float64(entries[i].Score)
			o.text("slug", entries[i].Slug)
			o.text("title", entries[i].Title)
			o.text("url", entries[i].URL)
		})
	})
}
