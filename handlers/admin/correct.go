package admin

import (
	"context"

	"github.com/gofiber/fiber/v2"

	"github.com/tally/tally/internal/manage"
	"github.com/tally/tally/internal/refusal"
	"github.com/tally/tally/store"
	"github.com/tally/tally/store/record"
)

func (r *Routes) set(ctx context.Context, c *fiber.Ctx, m manage.Manager) error {
	var body struct {
		Path      string
		WholeSite bool
		Day       *store.Day        // an empty one must not pass for none
		Figures   map[string]*int64 // a null must not pass for 0
	}
	if err := decode(c, &body); err != nil {
		return err
	}
	switch {
	case body.WholeSite == (body.Path != ""):
		return refusal.Mistake("give either path or wholeSite")
	case len(body.Figures) == 0:
		return refusal.Mistake(`give at least one figure, as in "figures":{"views":120}`)
	case body.WholeSite:
		body.Path = store.SiteEntry
	case body.Path == store.SiteEntry: // a page that happens to have that name
		body.Path = "/" + body.Path
	}
	figures := record.Figures{}
	for name, value := range body.Figures {
		if value == nil {
			return refusal.Mistake("%.40q must be a whole number", name)
		}
		figures[name] = *value
	}
	result, err := m.Set(ctx, body.Path, body.Day, figures)
	if err != nil {
		return err
	}
	answer := fiber.Map{"changes": listed(result.Figures, func(change manage.FigureChange) fiber.Map {
		shown := fiber.Map{"path": result.Path, "figure": change.Figure, "from": change.From, "to": change.To}
		if len(change.Days) > 0 {
			shown["days"] = listed(change.Days, func(day store.DayChange) fiber.Map {
				return fiber.Map{"day": day.Day, "from": day.From, "to": day.To}
			})
		}
		return shown
	})}
	if !body.WholeSite {
		answer["matched"] = result.Matched
	}
	return c.JSON(answer)
}

func (r *Routes) merge(ctx context.Context, c *fiber.Ctx, m manage.Manager) error {
	var body struct {
		From, To string
		DryRun   bool
	}
	if err := decode(c, &body); err != nil {
		return err
	}
	apply := m.Merge
	if body.DryRun {
		apply = m.PlanMerge
	}
	merged, err := apply(ctx, body.From, body.To)
	if err != nil {
		return err
	}
	return c.JSON(fiber.Map{
		"from": merged.From, "to": merged.To, "pages": len(merged.Moves), "matched": len(merged.Moves),
		"moves":  listed(merged.Moves, shownMove),
		"hidden": append([]string{}, merged.Hidden...), "shown": merged.Shown, "dropped": append([]string{}, merged.Dropped...),
	})
}

func shownMove(move manage.PageMove) fiber.Map {
	return fiber.Map{"from": move.Path, "to": move.To, "views": move.Record.Views(), "joins": move.Joins.Views()}
}

func (r *Routes) hide(ctx context.Context, c *fiber.Ctx, m manage.Manager) error {
	var body struct {
		Pattern string
		Undo    bool
	}
	if err := decode(c, &body); err != nil {
		return err
	}
	apply := m.Hide
	if body.Undo {
		apply = m.Unhide
	}
	hiding, err := apply(ctx, body.Pattern)
	if err != nil {
		return err
	}
	return c.JSON(fiber.Map{"pattern": hiding.Pattern, "matched": hiding.Matched, "hidden": hiding.Hidden})
}

func (r *Routes) delete(ctx context.Context, c *fiber.Ctx, m manage.Manager) error {
	var body struct {
		Pattern string
		DryRun  bool
	}
	if err := decode(c, &body); err != nil {
		return err
	}
	pages, err := m.Find(ctx, body.Pattern)
	if err == nil && !body.DryRun {
		err = m.Delete(ctx, pages)
	}
	if err != nil {
		return err
	}
	return c.JSON(fiber.Map{"count": len(pages), "matched": len(pages), "pages": listed(pages, func(page store.Entry) fiber.Map {
		return fiber.Map{"path": page.Path, "views": page.Record.Views()}
	})})
}
