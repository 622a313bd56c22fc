package admin

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/gofiber/fiber/v2"

	"github.com/tally/tally/handlers/wire"
	"github.com/tally/tally/internal/imports"
	"github.com/tally/tally/internal/imports/formats"
	"github.com/tally/tally/internal/manage"
	"github.com/tally/tally/store"
)

func (r *Routes) importFile(ctx context.Context, c *fiber.Ctx, m manage.Manager) error {
	request, dryRun, err := r.importRequest(c)
	if err != nil {
		return err
	}
	if !r.transfer.TryLock() {
		return errBusy
	}
	defer r.transfer.Unlock()

	source, err := r.readUpload(c)
	if err != nil {
		return err
	}
	request.Name = cmp.Or(request.Name, imports.DefaultName(source.Format, wire.Query(c, "filename")))
	plan, err := imports.Prepare(ctx, r.store.Site(m.Site.Name), source, request)
	if err != nil {
		return err
	}
	if !dryRun {
		if err := plan.Apply(ctx, time.Now()); err != nil {
			return importFailure(err)
		}
	}
	answer := describePlan(source, plan)
	answer["name"], answer["applied"] = request.Name, !dryRun
	return c.JSON(answer)
}

func (r *Routes) importRequest(c *fiber.Ctx) (request imports.Request, dryRun bool, err error) {
	request = imports.Request{Name: wire.Query(c, "name"), MaxPages: r.config.MaxPages}
	for _, name := range c.Context().QueryArgs().PeekMulti("replace") {
		if len(name) > 0 {
			request.Replace = append(request.Replace, string(name))
		}
	}
	var errs [4]error
	dryRun, errs[0] = flag(c, "dryRun")
	request.Add, errs[1] = flag(c, "add")
	request.Lower, errs[2] = flag(c, "lower")
	if request.Name != "" {
		errs[3] = imports.CheckName(request.Name)
	}
	return request, dryRun, cmp.Or(errs[:]...)
}

func (r *Routes) readUpload(c *fiber.Ctx) (*formats.Source, error) {
	defer c.Request().ResetBody() // planning needs the memory
	file := bytes.NewReader(c.Request().Body())
	return formats.Read(file, file.Size(), formats.Options{
		Pages:          r.config.Pages,
		Reactions:      r.config.Reactions,
		PathColumn:     wire.Query(c, "pathColumn"),
		ViewsColumn:    wire.Query(c, "viewsColumn"),
		VisitorsColumn: wire.Query(c, "visitorsColumn"),
	})
}

func importFailure(err error) error {
	if _, ok := errors.AsType[*imports.Conflict](err); ok {
		message := fmt.Sprintf("nothing was changed: %v; settle it with add, replace or lower", err)
		return &wire.Problem{Message: message, Code: "conflict", Status: fiber.StatusConflict}
	}
	problem := wire.ProblemOf(err)
	if problem == nil {
		return err
	}
	cutShort := *problem
	cutShort.Message = "the import was cut short; send the same file again to finish it: " + problem.Message
	return &cutShort
}

func describePlan(source *formats.Source, plan *imports.Plan) fiber.Map {
	var views int64
	pages := plan.Changes
	if i := slices.IndexFunc(pages, func(change imports.PageChange) bool { return change.Path == store.SiteEntry }); i >= 0 {
		views, pages = pages[i].After.Views()-pages[i].Before.Views(), pages[:i] // the site's comes last
	}
	answer := fiber.Map{
		"format":       plan.Summary.Format,
		"rows":         plan.Summary.Rows,
		"skippedRows":  plan.Summary.SkippedRows,
		"pages":        plan.Summary.Pages,
		"newPages":     plan.Summary.NewPages,
		"changedPages": plan.Summary.ChangedPages,
		"views":        views,
		"notes":        append([]string{}, source.Notes...),
		"changes": listed(pages, func(change imports.PageChange) fiber.Map {
			return fiber.Map{"path": change.Path, "from": change.Before.Views(), "to": change.After.Views()}
		}),
		"skipped": listed(source.Skipped, func(row formats.Skipped) fiber.Map {
			return fiber.Map{"where": row.Where, "reason": row.Reason}
		}),
	}
	if plan.Conflict != nil {
		answer["conflict"] = describeConflict(plan.Conflict)
	}
	return answer
}

func describeConflict(conflict *imports.Conflict) fiber.Map {
	answer := fiber.Map{"overlaps": listed(conflict.Overlaps, func(overlap imports.OverlappingImport) fiber.Map {
		return fiber.Map{"name": overlap.Name, "pages": overlap.Pages}
	})}
	if conflict.Lowering != nil {
		answer["lowering"] = fiber.Map{"pages": conflict.Lowering.Pages}
	}
	return answer
}
