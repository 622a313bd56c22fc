package admin

import (
	"bytes"
	"context"
	"errors"
	"slices"
	"time"

	"github.com/gofiber/fiber/v2"

	"github.com/tally/tally/handlers/wire"
	"github.com/tally/tally/internal/backup"
	"github.com/tally/tally/internal/manage"
	"github.com/tally/tally/internal/refusal"
	"github.com/tally/tally/store/conn"
)

var restoreModes = map[string]backup.Mode{"": backup.IntoEmpty, "add": backup.Add, "replace": backup.Replace}

// restoreBackup runs to its end once the file has arrived. If the host ends it early, the same request finishes it.
func (r *Routes) restoreBackup(ctx context.Context, c *fiber.Ctx, m manage.Manager) error {
	dryRun, err := flag(c, "dryRun")
	if err != nil {
		return err
	}
	mode, known := restoreModes[c.Query("mode")]
	if !known {
		return refusal.Mistake("%s must be %s or %s", "mode", "add", "replace")
	}
	if !r.transfer.TryLock() {
		return errBusy
	}
	defer r.transfer.Unlock()

	saved, err := backup.OpenWithin(ctx, bytes.NewReader(c.Request().Body()), uploadMemory)
	if err != nil {
		return refusal.Mistake("%v", err)
	}
	answer := fiber.Map{"backupSites": saved.SiteNames()}
	if only := c.Query("only"); only != "" {
		if saved, err = saved.Only(only); err != nil {
			return refusal.Mistake("%v", err)
		}
	}
	plan, err := planRestore(ctx, m, saved, mode, wire.Query(c, "plan"))
	if errors.Is(err, conn.ErrUnavailable) {
		return err
	} else if err != nil {
		return refuseWith(c, wire.NewProblem(fiber.StatusConflict, conflictCode(err), "%v", err), answer)
	}
	if !dryRun {
		if err := plan.Apply(ctx); err != nil {
			return r.refuseAsBegun(c, err)
		}
	}
	sites := make([]restoredSite, len(plan.Sites))
	for i, site := range plan.Sites {
		sites[i] = r.describeRestored(site)
	}
	answer["plan"], answer["applied"], answer["savedAt"], answer["sites"] = plan.ID(), !dryRun, saved.At.Format(time.RFC3339), sites
	return c.JSON(answer)
}

// planRestore keeps to the plan of an earlier dry run, if previewed names one.
func planRestore(ctx context.Context, m manage.Manager, saved *backup.Backup, mode backup.Mode, previewed string) (*backup.Plan, error) {
	if mode == backup.Add {
		if err := m.Archive().RefuseToAdd(ctx, saved.SiteNames()); err != nil {
			return nil, err
		}
	}
	plan, err := saved.Plan(ctx, m.Store, mode)
	if err == nil && previewed != "" {
		err = plan.KeepTo(previewed)
	}
	return plan, err
}

func conflictCode(err error) string {
	switch {
	case errors.Is(err, backup.ErrNotEmpty):
		return "not_empty"
	case errors.Is(err, backup.ErrPlanChanged):
		return "plan_changed"
	}
	return "conflict"
}

// refuseAsBegun answers for a restore that failed after it may have begun to write.
func (r *Routes) refuseAsBegun(c *fiber.Ctx, err error) error {
	if errors.Is(err, conn.ErrUnavailable) {
		return errors.Join(manage.ErrCutShort, err)
	}
	r.log.Warn("a restore failed", "error", err)
	return refuseWith(c, wire.ErrInternal.Saying("%v", err), fiber.Map{"begun": true})
}

// siteSize is how much a site has, in Redis or in what it is restored from.
type siteSize struct {
	Pages int   `json:"pages"`
	Views int64 `json:"views"`
}

type restoredSite struct {
	Site     string   `json:"site"`
	Held     siteSize `json:"held"`
	Saved    siteSize `json:"saved"`
	WasThere bool     `json:"wasThere"`
	Resumes  bool     `json:"resumes"`
	Notes    []string `json:"notes"`
}

func (r *Routes) describeRestored(site backup.SiteResult) restoredSite {
	_, isServed := r.config.Sites.Named(site.Name)
	notes := []string{}
	for note, holds := range map[string]bool{
		"not_served":         !isServed,
		"over_max_pages":     site.Pages() > r.config.MaxPages,
		"secret_kept":        site.TicketsSkipped > 0,
		"secret_replaced":    site.SecretReplaced,
		"visitors_as_number": site.UniquesAsBase,
	} {
		if holds && !site.WasThere {
			notes = append(notes, note)
		}
	}
	slices.Sort(notes)
	return restoredSite{site.Name, siteSize{site.HeldPages, site.HeldViews}, siteSize{site.Pages(), site.Views}, site.WasThere, site.Resumes, notes}
}
