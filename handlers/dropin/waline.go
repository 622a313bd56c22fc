package dropin

import (
	"strconv"
	"strings"

	"github.com/gofiber/fiber/v2"

	"github.com/tally/tally/handlers/wire"
	"github.com/tally/tally/internal/counting"
	"github.com/tally/tally/store/record"
)

const (
	waline2Route = "/article"
	waline3Route = "/api/article"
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

func (r Routes) walineRead(c *fiber.Ctx) (counts walineCounts, err error) {
	counts.types = strings.SplitN(c.Query("type", walineViews), ",", 1+walineSlots)
	counts.figures = make([]string, len(counts.types))
	for i, walineType := range counts.types {
		if counts.figures[i], err = r.walineFigure(walineType); err != nil {
			return counts, err
		}
	}
	counts.pages, err = r.read(c, walinePages(c.Query("path")))
	return counts, err
}

// walinePages splits a list that the client joined with commas, without escaping those in its paths.
// It stops at one page more than a read takes.
func walinePages(list string) (pages []counting.PageRef) {
	start := 0
	for i := 0; i < len(list) && len(pages) < maxPages; i++ {
		if list[i] == ',' && separates(list[start:i], list[i+1:]) {
			pages = append(pages, counting.PageRef{Spelling: list[start:i]})
			start = i + 1
		}
	}
	return append(pages, counting.PageRef{Spelling: list[start:]})
}

// separates tells the comma of "/a,/b" or "post-1,post-2" from that of "/hello,-world/".
func separates(before, after string) bool {
	return !isRooted(before) || strings.HasSuffix(before, "/") || isRooted(after)
}

func isRooted(path string) bool {
	return strings.HasPrefix(path, "/") || strings.HasPrefix(path, "https://") || strings.HasPrefix(path, "http://")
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

func (r Routes) walineWrite(c *fiber.Ctx) (walineCounts, error) {
	body := walineBody{walineType: walineViews, action: "inc"}
	if err := wire.Decode(c, body.read); err != nil {
		return walineCounts{}, err
	}
	figure, err := r.walineFigure(body.walineType)
	if err != nil {
		return walineCounts{}, err
	}
	ctx, caller, page := c.UserContext(), r.Callers.Of(c), counting.PageRef{Spelling: body.path}
	var result counting.Result
	switch takesBack := body.action == "desc"; {
	case body.action != "inc" && !takesBack:
		return walineCounts{}, wire.BadRequest("action must be inc or desc")
	case figure == "":
		return walineCounts{}, wire.BadRequest("%s has no kind: add one to TALLY_REACTIONS", body.walineType)
	case body.walineType == walineViews && takesBack:
		return walineCounts{}, errOnlyIncrements
	case body.walineType == walineViews:
		result, err = r.Counter.View(ctx, caller, page, counting.Reader{})
	case takesBack:
		result, err = r.Counter.React(ctx, caller, page, counting.Click{Kind: figure, Delta: -1})
	default:
		result, err = r.Counter.React(ctx, caller, page, counting.Click{Kind: figure, Delta: 1})
	}
	if err != nil {
		return walineCounts{}, err
	}
	wire.NoteResult(c, result)
	return walineCounts{[]record.Record{result.Page}, []string{body.walineType}, []string{figure}}, nil
}
