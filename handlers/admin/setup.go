package admin

import (
	"context"

	"github.com/gofiber/fiber/v2"

	"github.com/tally/tally/handlers/wire"
	"github.com/tally/tally/internal/counting"
	"github.com/tally/tally/internal/doctor"
	"github.com/tally/tally/internal/manage"
)

// setup answers even when Redis does not, which is when the owner needs it most.
func (r *Routes) setup(ctx context.Context, c *fiber.Ctx, m manage.Manager) error {
	answer := fiber.Map{"refused": []counting.RefusedOrigin{}}
	if r.store != nil {
		answer["refused"] = r.counter.RefusedOrigins()
		if usage, err := manage.CommandsThisMonth(ctx, r.config, r.store); err == nil { // otherwise a finding says why
			answer["commands"] = usage
			if today, err := r.store.Site(m.Site.Name).Uncounted(ctx); err == nil {
				answer["previews"] = fiber.Map{"count": today.Reasons[string(counting.Preview)], "counted": r.config.Sample != nil}
			}
		}
	}
	answer["findings"] = doctor.Translate(doctor.Examine(ctx, r.config, r.store), wire.LanguageOf(c))
	return c.JSON(answer)
}

func (r *Routes) alerts(ctx context.Context, c *fiber.Ctx, _ manage.Manager) error {
	alerts := doctor.Alerts(ctx, r.config, r.store)
	if r.counter.IsConcentrated() {
		alerts = append(alerts, doctor.FewAddresses)
	}
	return c.JSON(fiber.Map{"alerts": doctor.Translate(alerts, wire.LanguageOf(c))})
}
