package dropin

import (
	"strconv"
	"strings"

	"github.com/gofiber/fiber/v2"

	"github.com/tally/tally/handlers/wire"
	"github.com/tally/tally/internal/counting"
	"github.com/tally/tally/store/record"
)

// walineViews is Waline's name for views. Its other types are reaction0 to reaction8.
const (
	walineViews = "time"
	walineSlots = 9
)

// walineFigure returns Tally's name for a type, which is "" for a slot with no kind.
func (r Routes) walineFigure(walineType string) (string, error) {
	if walineType == walineViews {
		return "views", nil
	}
	digit, isReaction := strings.CutPrefix(walineType, "reaction")
	slot, err := strconv.Atoi(digit)
	if !isReaction || err != nil || len(digit) != 1 || slot >= walineSlots {
		return "", wire.BadRequest("type must be time, or reaction0 to reaction8")
	}
	kind, _ := r.Kinds.Slot(slot)
	return kind.Name, nil
}

func (r Routes) walineRead(c *fiber.Ctx) (err error) {
	types := strings.SplitN(c.Query("type", walineViews), ",", 1+walineSlots)
	figures := make([]string, len(types))
	for i, walineType := range types {
		if figures[i], err = r.walineFigure(walineType); err != nil {
			return err
		}
	}
	var pages []counting.PageRef
	for _, path := range strings.SplitN(c.Query("path"), ",", maxPages+1) {
		pages = append(pages, counting.PageRef{Spelling: path})
	}
	records, err := r.read(c, pages)
	if err != nil {
		return err
	}
	return walineAnswer(c, records, types, figures)
}

type walineBody struct{ path, walineType, action string }

func (b *walineBody) read(f wire.Field) error {
	switch string(f.Name) {
	case "path":
		return f.Text(&b.path)
	case "type":
		return f.Text(&b.walineType)
	case "action":
		return f.Text(&b.action)
	}
	return f.Skip()
}

func (r Routes) walineWrite(c *fiber.Ctx) error {
	body := walineBody{walineType: walineViews, action: "inc"}
	if err := wire.Decode(c, body.read); err != nil {
		return err
	}
	figure, err := r.walineFigure(body.walineType)
	if err != nil {
		return err
	}
	ctx, caller, page := c.UserContext(), r.Callers.Of(c), counting.PageRef{Spelling: body.path}
	var result counting.Result
	switch takesBack := body.action == "desc"; {
	case body.action != "inc" && !takesBack:
		return wire.BadRequest("action must be inc or desc")
	case figure == "":
		return wire.BadRequest("%s has no kind: add one to TALLY_REACTIONS", body.walineType)
	case body.walineType == walineViews && takesBack:
		return errOnlyIncrements
	case body.walineType == walineViews:
		result, err = r.Counter.View(ctx, caller, page, "")
	case takesBack:
		result, err = r.Counter.React(ctx, caller, page, counting.Click{Kind: figure, Delta: -1})
	default:
		result, err = r.Counter.React(ctx, caller, page, counting.Click{Kind: figure, Delta: 1})
	}
	if err != nil {
		return err
	}
	wire.NoteResult(c, result)
	return walineAnswer(c, []record.Record{result.Page}, []string{body.walineType}, []string{figure})
}

func walineAnswer(c *fiber.Ctx, records []record.Record, types, figures []string) error {
	return wire.Answer(c, func(o wire.Object) {
		o.Number("errno", 0)
		o.FieldStart("errmsg")
		o.Str("")
		o.Objects("data", len(records), func(page int) {
			for i, walineType := range types {
				o.Number(walineType, records[page].Get(figures[i]))
			}
		})
	})
}

func walineError(c *fiber.Ctx, p *wire.Problem) error {
	return wire.Answer(c, func(o wire.Object) {
		o.Number("errno", int64(p.Status))
		o.Text("errmsg", p.Message)
	})
}
