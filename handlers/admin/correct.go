package admin

import (
	"context"
	"encoding/json"
	"math"
	"strconv"

	"github.com/gofiber/fiber/v2"

	"github.com/tally/tally/internal/manage"
	"github.com/tally/tally/internal/refusal"
	"github.com/tally/tally/store"
	"github.com/tally/tally/store/record"
)

func (r *Routes) set(ctx context.Context, c *fiber.Ctx, m manage.Manager) error {
	var body struct {
		Path      string                     `json:"path"`
		WholeSite bool                       `json:"wholeSite"`
		Day       *store.Day                 `json:"day"` // an empty one must not pass for none
		Figures   map[string]json.RawMessage `json:"figures"`
		DryRun    bool                       `json:"dryRun"`
	}
	if err := decode(c, &body); err != nil {
		return err
	}
	switch {
	case body.WholeSite == (body.Path != ""):
		return refusal.Mistake("give either path or wholeSite")
	case body.WholeSite:
		body.Path = store.SiteEntry
	case body.Path == store.SiteEntry: // a page that happens to have that name
		body.Path = "/" + body.Path
	}
	figures, err := figuresOf(body.Figures)
	if err != nil {
		return err
	}
	apply := m.Set
	if body.DryRun {
		apply = m.PlanSet
	}
	result, err := apply(ctx, body.Path, body.Day, figures)
	if err != nil {
		return err
	}
	answer := fiber.Map{"site": m.Site.Name, "path": result.Path, "changes": listed(result.Figures, func(change manage.FigureChange) fiber.Map {
		return shownChange(result.Path, change)
	})}
	if !body.WholeSite {
		answer["matched"] = result.Matched
	}
	if title := titlesFor(ctx, m, body.DryRun, result.Path)[result.Path]; title != "" {
		answer["title"] = title
	}
	return c.JSON(answer)
}

// figuresOf takes any JSON number, since JavaScript writes a huge one as 1e+21.
func figuresOf(given map[string]json.RawMessage) (record.Figures, error) {
	if len(given) == 0 {
		return nil, refusal.Mistake(`give at least one figure, as in "figures":{"views":120}`)
	}
	figures := record.Figures{}
	for name, text := range given {
		value, err := strconv.ParseFloat(string(text), 64)
		if err != nil || value != math.Trunc(value) || math.Abs(value) > record.MaxCount {
			return nil, manage.ErrNoCount
		}
		figures[name] = int64(value)
	}
	return figures, nil
}

func shownChange(path string, change manage.FigureChange) fiber.Map {
	shown := fiber.Map{"path": path, "figure": change.Figure, "from": change.From, "to": change.To}
	if len(change.Days) > 0 {
		shown["days"] = listed(change.Days, func(day store.DayChange) fiber.Map {
			return fiber.Map{"day": day.Day, "from": day.From, "to": day.To}
		})
	}
	return shown
}

func (r *Routes) hide(ctx context.Context, c *fiber.Ctx, m manage.Manager) error {
	var body struct {
		Pattern string `json:"pattern"`
		Undo    bool   `json:"undo"`
		DryRun  bool   `json:"dryRun"`
	}
	if err := decode(c, &body); err != nil {
		return err
	}
	apply := m.Hide
	if body.DryRun {
		apply = m.PlanHide
	}
	hiding, err := apply(ctx, body.Pattern, body.Undo)
	if err != nil {
		return err
	}
	answer := fiber.Map{
		"site": m.Site.Name, "pattern": hiding.Pattern, "matched": len(hiding.Pages), "hidden": hiding.Hidden,
		"pages": shownPages(ctx, m, body.DryRun, hiding.Pages),
	}
	if hiding.MergedInto != "" {
		answer["mergedInto"] = hiding.MergedInto
	}
	return c.JSON(answer)
}

func (r *Routes) delete(ctx context.Context, c *fiber.Ctx, m manage.Manager) (err error) {
	var body struct {
		Pattern string   `json:"pattern"`
		Paths   []string `json:"paths"`
		DryRun  bool     `json:"dryRun"`
	}
	if err := decode(c, &body); err != nil {
		return err
	}
	var pages []store.Entry
	switch {
	case body.Paths == nil:
		pages, err = m.Find(ctx, body.Pattern)
	case body.Pattern == "":
		pages, err = m.FindExactly(ctx, body.Paths)
	default:
		err = refusal.Mistake("give either pattern or paths")
	}
	if err != nil {
		return err
	}
	loss, err := m.LossFrom(ctx, pages)
	if err == nil && !body.DryRun {
		err = m.Delete(ctx, pages)
	}
	if err != nil {
		return err
	}
	return c.JSON(fiber.Map{
		"site": m.Site.Name, "count": len(pages), "matched": len(pages),
		"pages": shownPages(ctx, m, body.DryRun, pages), "paths": store.PathsOf(pages),
		"loss": fiber.Map{"views": loss[record.Views], "reactions": loss.Sum(record.IsKind)},
	})
}
