package admin

import (
	"context"
	"errors"

	"github.com/gofiber/fiber/v2"

	"github.com/tally/tally/handlers/wire"
	"github.com/tally/tally/internal/archive"
	"github.com/tally/tally/internal/manage"
	"github.com/tally/tally/internal/refusal"
	"github.com/tally/tally/store/conn"
)

// compareArchive is the preview of restoreArchive.
func (r *Routes) compareArchive(ctx context.Context, c *fiber.Ctx, m manage.Manager) error {
	compared, err := archivedSites(ctx, m)
	if err != nil {
		return err
	}
	sites := make([]fiber.Map, len(compared))
	for i, site := range compared {
		sites[i] = fiber.Map{
			"site": site.Site, "lacks": site.Lack,
			"held": siteSize{site.HeldPages, site.HeldViews}, "saved": siteSize{site.Pages, site.Views},
		}
	}
	return c.JSON(fiber.Map{"sites": sites})
}

func (r *Routes) restoreArchive(ctx context.Context, c *fiber.Ctx, m manage.Manager) error {
	if err := decode(c, &struct{}{}); err != nil { // so that a dryRun in it is refused, not ignored
		return err
	}
	if c.Query("dryRun") != "" {
		return refusal.Mistake("the preview of this restore is a GET of the same route")
	}
	if !r.transfer.TryLock() {
		return errBusy
	}
	defer r.transfer.Unlock()
	if _, err := archivedSites(ctx, m); err != nil { // while it is still sure that nothing has changed
		return err
	}
	restored, err := m.Archive().Restore(ctx)
	if err != nil {
		return r.refuseAsBegun(c, err)
	}
	sites := make([]fiber.Map, len(restored))
	for i, site := range restored {
		sites[i] = fiber.Map{"site": site.Site, "views": site.Views, "reactions": site.Reactions, "pages": site.Pages, "days": site.Days}
	}
	return c.JSON(fiber.Map{"sites": sites})
}

// archivedSites fails unless there is an archive that answers and has a site.
func archivedSites(ctx context.Context, m manage.Manager) ([]archive.Comparison, error) {
	if m.Config.ArchiveURL == "" {
		return nil, refusal.Mistake("there is no archive to restore from: set TALLY_ARCHIVE_URL")
	}
	sites, err := m.Archive().Compare(ctx)
	switch {
	case err != nil && !errors.Is(err, conn.ErrUnavailable):
		return nil, wire.ErrNoStore.Saying("%v", err)
	case err == nil && len(sites) == 0:
		return nil, archive.ErrEmpty
	}
	return sites, err
}
