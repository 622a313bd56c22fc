package handlers

import (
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
	entries, err := a.counter.Top(c.UserContext(), a.caller(c, envelope{}), q)
	if err != nil {
		return err
	}
	return answer(c, func(o object) {
		o.e.FieldStart("top")
		o.e.ArrStart()
		for _, entry := range entries {
			o.e.ObjStart()
			o.text("path", entry.Path)
			o.e.FieldStart("score")
			o.e.Float64(entry.Score)
			o.text("slug", entry.Slug)
			o.e.ObjEnd()
		}
		o.e.ArrEnd()
	})
}
