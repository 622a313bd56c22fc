package admin

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/gofiber/fiber/v2"

	"github.com/tally/tally/handlers/wire"
	"github.com/tally/tally/internal/imports"
	"github.com/tally/tally/internal/imports/formats"
	"github.com/tally/tally/internal/manage"
	"github.com/tally/tally/internal/site"
	"github.com/tally/tally/store/conn"
)

// importFile runs to its end once the file has arrived, whether or not the client waits for the answer.
func (r *Routes) importFile(ctx context.Context, c *fiber.Ctx, m manage.Manager) error {
	request, dryRun, err := r.importRequest(c, m.Site)
	if err != nil {
		return err
	}
	if !r.transfer.TryLock() {
		return errBusy
	}
	defer r.transfer.Unlock()

	source, err := r.readUpload(c, m.Site)
	if question, ok := errors.AsType[*formats.WhichColumn](err); ok {
		problem := wire.NewProblem(fiber.StatusBadRequest, "which_column", "%v", err)
		return refuseWith(c, problem, fiber.Map{"needs": question.Needs, "columns": listed(question.Columns, strings.Clone)})
	}
	if err != nil {
		return err
	}
	plan, err := imports.Prepare(ctx, r.store.Site(m.Site.Name), source, request)
	if err != nil {
		return err
	}
	answer := describePlan(source, plan) // first, so that the source's memory is free for the writes
	answer["site"], answer["applied"] = m.Site.Name, !dryRun
	if dryRun {
		return c.JSON(answer)
	}
	if err := plan.Check(); errors.Is(err, imports.ErrPlanChanged) {
		return wire.NewProblem(fiber.StatusConflict, "plan_changed", "nothing was changed: %v", err)
	} else if err != nil {
		return wire.NewProblem(fiber.StatusConflict, "conflict", "nothing was changed: %v; a dry run describes what there is to decide", err)
	}
	if err := plan.Apply(ctx, time.Now()); errors.Is(err, conn.ErrUnavailable) {
		return fmt.Errorf("%w: %w", manage.ErrCutShort, err)
	} else if err != nil {
		return err
	}
	return c.JSON(answer)
}

func (r *Routes) importRequest(c *fiber.Ctx, into *site.Site) (request imports.Request, dryRun bool, err error) {
	request = imports.Request{
		Site:     into.Name,
		Name:     wire.Query(c, "name"),
		File:     wire.Query(c, "filename"),
		Plan:     wire.Query(c, "plan"),
		MaxPages: r.config.MaxPages,
	}
	for _, name := range c.Context().QueryArgs().PeekMulti("replace") {
		if len(name) > 0 {
			request.Replace = append(request.Replace, string(name))
		}
	}
	var errs [5]error
	dryRun, errs[0] = flag(c, "dryRun")
	request.Add, errs[1] = flag(c, "add")
	request.Lower, errs[2] = flag(c, "lower")
	request.TopUp, errs[3] = flag(c, "topUp")
	if request.Name != "" {
		errs[4] = imports.CheckName(request.Name)
	}
	return request, dryRun, cmp.Or(errs[:]...)
}

func (r *Routes) readUpload(c *fiber.Ctx, into *site.Site) (*formats.Source, error) {
	defer c.Request().ResetBody() // planning needs the memory
	if isBusuanzi, err := either(c, "format", "auto", formats.FormatBusuanzi); err != nil {
		return nil, err
	} else if isBusuanzi {
		return r.scraper(into).Collect(c.Request().Body())
	}
	file := bytes.NewReader(c.Request().Body())
	return formats.Read(file, file.Size(), formats.Options{
		Pages:          r.config.Pages,
		Reactions:      r.config.Reactions,
		Site:           into,
		Hosts:          wire.Query(c, "hosts"),
		PathColumn:     wire.Query(c, "pathColumn"),
		SlugColumn:     wire.Query(c, "slugColumn"),
		ViewsColumn:    wire.Query(c, "viewsColumn"),
		VisitorsColumn: wire.Query(c, "visitorsColumn"),
		Memory:         uploadMemory,
	})
}
