package main

import (
	"context"
	"fmt"
	"io"
	"math/rand/v2"
	"strings"
	"time"
)

const holdGoal = 50 * time.Millisecond

// screens are the dashboard's requests, alone or a few that belong together.
var screens = []struct{ title, targets string }{
	{"First screen", "/admin/api/overview?days=30 /admin/api/pages?days=30 /admin/api/referrers?days=30"},
	{"90 days", "/admin/api/overview?days=90 /admin/api/pages?days=90 /admin/api/referrers?days=90"},
	{"One day", "/admin/api/overview?days=1 /admin/api/pages?days=1 /admin/api/referrers?days=1"},
	{"All time", "/admin/api/overview?days=all /admin/api/pages /admin/api/referrers?days=90"},
	{"90 days by reactions", "/admin/api/pages?days=90&sort=reactions"},
	{"90 days, the least viewed first", "/admin/api/pages?days=90&order=asc"},
	{"Search", "/admin/api/pages?q=subject+ff"},
	{"Search that matches all, by visitors", "/admin/api/pages?q=notes&sort=uniques"},
	{"Search in a week", "/admin/api/pages?q=subject+ff&days=7"},
	{"A page's 90 days", "/admin/api/page?days=90&path=" + page(1) + " /admin/api/referrers?days=90&path=" + page(1)},
}

var ownerCommands = []string{
	"top",
	"top --period month",
	"set " + page(1) + " 1000000",
	"hide " + page(2),
	"merge " + page(3) + " " + page(4),
	"merge " + folder + "* /notes/*",
	"delete " + page(5),
	"doctor",
}

// large measures rankings, the dashboard, views and the owner's commands on a site with a long history.
func large(ctx context.Context, p plan, out io.Writer) error {
	p.plain = true // the archive's first sync would be copying the whole history meanwhile
	t := newTable(out, fmt.Sprintf("%d pages, %d days, with no archive", p.pages, largeDays))
	defer t.print()
	return withRig(ctx, p, func(r *rig) error {
		if err := r.seedLarge(ctx); err != nil {
			return err
		}
		for _, step := range []func(context.Context, table) error{r.timeRankings, r.timeScreens, r.raceSmallSite, r.timeCommands} {
			if err := step(ctx, t); err != nil {
				return err
			}
		}
		return nil
	})
}

func (r *rig) timeScreens(ctx context.Context, t table) error {
	t.section("Dashboard" + costHeading + "\tGoal")
	for _, screen := range screens {
		c, err := r.costOfGetting(ctx, strings.Fields(screen.targets)...)
		if err != nil {
			return err
		}
		t.costRow(screen.title, c)
	}
	return nil
}

func (r *rig) raceSmallSite(ctx context.Context, t table) error {
	order, next := rand.New(rand.NewPCG(5, 6)).Perm(r.pages), 0
	everyPage := r.onTally(workload{
		title: "Views over all pages", goal: 0.8, adds: oneView, templates: r.pages,
		request: func(*rand.Rand) request {
			next++
			return view(largePage(order[next%r.pages]), freshID)
		},
	})
	t.section(raceHeading("Workload", "Small site"))
	err := withSmallSite(ctx, r.plan, func(small *rig) error {
		return t.race(ctx, r.plan, small.onTally(nativeViews), everyPage)
	})
	if err != nil {
		return err
	}
	t.row("The longest command meanwhile took %s; goal %s.", millis(everyPage.longest), goal(holdGoal, everyPage.longest <= holdGoal))
	return r.verify(ctx)
}

func (r *rig) timeCommands(ctx context.Context, t table) error {
	// The doctor faults a Redis that never saves. This one will be gone before it does.
	if err := r.redis.ConfigSet(ctx, "save", "86400 1").Err(); err != nil {
		return err
	}
	t.section("Command" + costHeading + "\tGoal")
	for _, line := range ownerCommands {
		c, err := r.costOf(ctx, func() error { return r.runCommand(ctx, strings.Fields(line)...) })
		if err != nil {
			return err
		}
		t.costRow("tally "+line, c)
	}
	return nil
}

func (t table) costRow(title string, c cost) {
	t.row("%s\t%s\t%s", title, c, goal(holdGoal, c.longest <= holdGoal))
}

func (r *rig) costOfGetting(ctx context.Context, targets ...string) (cost, error) {
	return r.costOf(ctx, func() error {
		for _, target := range targets {
			if err := send(ctx, r.tally, 0, get(target)); err != nil {
				return err
			}
		}
		return nil
	})
}
