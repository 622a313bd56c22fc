package admin

import (
	"context"
	"slices"

	"github.com/gofiber/fiber/v2"

	"github.com/tally/tally/handlers/wire"
	"github.com/tally/tally/internal/manage"
	"github.com/tally/tally/store"
)

func (r *Routes) merge(ctx context.Context, c *fiber.Ctx, m manage.Manager) error {
	var body struct {
		From   string `json:"from"`
		To     string `json:"to"`
		DryRun bool   `json:"dryRun"`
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
	answer := fiber.Map{
		"site": m.Site.Name, "from": merged.From, "to": merged.To, "into": merged.Into,
		"pages": len(merged.Moves), "matched": len(merged.Moves), "moves": shownMoves(ctx, m, body.DryRun, merged.Moves),
		"hidden": append([]string{}, merged.Hidden...), "shown": merged.Shown, "dropped": append([]string{}, merged.Dropped...),
	}
	for i, page := range shownPages(ctx, m, body.DryRun, merged.Ends) {
		answer[[]string{"source", "target"}[i]] = struct {
			shownPage
			Exists bool `json:"exists"`
		}{page, merged.Ends[i].Record != ""}
	}
	return c.JSON(answer)
}

type shownMove struct {
	From      string `json:"from"`
	To        string `json:"to"`
	Views     int64  `json:"views"`
	Joins     int64  `json:"joins"`
	IsNew     bool   `json:"isNew,omitempty"`
	FromTitle string `json:"fromTitle,omitempty"`
	ToTitle   string `json:"toTitle,omitempty"`
}

func shownMoves(ctx context.Context, m manage.Manager, isPreview bool, moves []manage.PageMove) []shownMove {
	ends := listed(moves, func(move manage.PageMove) []string { return []string{move.Path, move.To} })
	titles := titlesFor(ctx, m, isPreview, slices.Concat(ends...)...)
	return listed(moves, func(move manage.PageMove) shownMove {
		return shownMove{move.Path, move.To, move.Record.Views(), move.Joins.Views(), move.Joins == "", titles[move.Path], titles[move.To]}
	})
}

func (r *Routes) twins(ctx context.Context, c *fiber.Ctx, m manage.Manager) error {
	moves, err := m.Twins(ctx)
	if err != nil {
		return err
	}
	return c.JSON(shownTwins(ctx, m, true, moves))
}

func (r *Routes) mergeTwins(ctx context.Context, c *fiber.Ctx, m manage.Manager) error {
	var only pathList
	if body, err := wire.Body(c); err != nil || len(body) > 0 {
		if err := decode(c, &only); err != nil {
			return err
		}
	}
	moves, err := m.MergeTwins(ctx, only.Paths)
	if err != nil {
		return err
	}
	return c.JSON(shownTwins(ctx, m, false, moves))
}

func shownTwins(ctx context.Context, m manage.Manager, isPreview bool, moves []manage.PageMove) fiber.Map {
	return fiber.Map{"site": m.Site.Name, "matched": len(moves), "moves": shownMoves(ctx, m, isPreview, moves), "paths": store.PathsOf(moves)}
}
