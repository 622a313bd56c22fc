package dropin

import (
	"slices"

	"github.com/go-faster/jx"
	"github.com/gofiber/fiber/v2"

	"github.com/tally/tally/handlers/wire"
	"github.com/tally/tally/store/record"
)

// walineCounts are the numbers that a request asked for. Waline 2 and 3 ask alike, and expect different answers.
type walineCounts struct {
	pages          []record.Record
	types, figures []string // Waline's names for the numbers, and Tally's
}

func (w walineCounts) writeFields(o wire.Object, page record.Record) {
	for i, walineType := range w.types {
		o.Number(walineType, page.Get(w.figures[i]))
	}
}

// waline3 answers with an object for each page, in an envelope.
func waline3(serve func(*fiber.Ctx) (walineCounts, error)) fiber.Handler {
	return func(c *fiber.Ctx) error {
		counts, err := serve(c)
		if err != nil {
			return err
		}
		return wire.Answer(c, func(o wire.Object) {
			o.Number("errno", 0)
			o.FieldStart("errmsg")
			o.Str("")
			o.Objects("data", len(counts.pages), func(i int) { counts.writeFields(o, counts.pages[i]) })
		})
	}
}

func waline3Error(c *fiber.Ctx, p *wire.Problem) error {
	return wire.Answer(c, func(o wire.Object) {
		o.Number("errno", int64(p.Status))
		o.Text("errmsg", p.Message)
	})
}

// waline2 answers with no envelope. Views are a bare number, and only several pages make an array.
func waline2(serve func(*fiber.Ctx) (walineCounts, error)) fiber.Handler {
	return func(c *fiber.Ctx) error {
		counts, err := serve(c)
		if err != nil {
			return err
		}
		return wire.Send(c, fiber.MIMEApplicationJSONCharsetUTF8, func(e *jx.Encoder) {
			if len(counts.pages) > 1 {
				e.ArrStart()
				defer e.ArrEnd()
			}
			for _, page := range counts.pages {
				if slices.Equal(counts.types, []string{walineViews}) {
					e.Int64(page.Views())
				} else {
					wire.Write(e, func(o wire.Object) { counts.writeFields(o, page) })
				}
			}
		})
	}
}
