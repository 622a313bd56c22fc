package handlers

import (
	"strconv"

	"github.com/go-faster/jx"
	"github.com/gofiber/fiber/v2"

	"github.com/tally/tally/handlers/wire"
	"github.com/tally/tally/internal/ranking"
	"github.com/tally/tally/store"
)

func (a *api) top(c *fiber.Ctx) (err error) {
	q := ranking.Query{By: store.Metric(wire.Query(c, "by")), Period: wire.Query(c, "period"), Prefix: wire.Query(c, "prefix")}
	if q.Limit, err = wire.QueryNumber(c, "limit", ranking.DefaultLimit); err != nil {
		return err
	}
	if q.Offset, err = wire.QueryNumber(c, "offset", 0); err != nil {
		return err
	}
	if q.Titled, err = strconv.ParseBool(c.Query("titled", "false")); err != nil {
		return wire.BadRequest("titled must be true or false")
	}
	list, err := a.Counter.Top(c.UserContext(), a.caller(c, envelope{}), q)
	if err != nil {
		return err
	}
	if a.Config.Sample != nil {
		return wire.SendEncoded(c, fiber.MIMEApplicationJSONCharsetUTF8, encodeTop(a.onReadersHost(c, list.Entries)))
	}
	return wire.SendEncoded(c, fiber.MIMEApplicationJSONCharsetUTF8, list.Encoded(encodeTop))
}

func encodeTop(entries []ranking.Entry) []byte {
	var e jx.Encoder
	wire.Write(&e, func(o wire.Object) {
		o.Objects("top", len(entries), func(i int) {
			o.Text("path", entries[i].Path)
			o.FieldStart("score")
			o.Float64(entries[i].Score)
			o.Text("slug", entries[i].Slug)
			o.Text("title", entries[i].Title)
			o.Text("url", entries[i].URL)
		})
	})
	return e.Bytes()
}
