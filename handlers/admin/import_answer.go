package admin

import (
	"github.com/gofiber/fiber/v2"

	"github.com/tally/tally/internal/imports"
	"github.com/tally/tally/internal/imports/formats"
	"github.com/tally/tally/store/record"
)

var noteVisitorsAtLeast = formats.Remark{
	Code: "site_visitors_at_least",
	Text: "The file has no figure for the site's visitors, so its largest page's stands in.",
}

func describePlan(source *formats.Source, plan *imports.Plan) fiber.Map {
	pages, site := plan.Changes[:plan.Summary.ChangedPages], plan.SiteDifference()
	notes := source.Notes
	if plan.Summary.VisitorsAreLowerBound {
		notes = append(notes, noteVisitorsAtLeast)
	}
	answer := fiber.Map{
		"plan":         plan.ID,
		"name":         plan.Name,
		"format":       plan.Summary.Format,
		"rows":         plan.Summary.Rows,
		"skippedRows":  plan.Summary.SkippedRows,
		"pages":        plan.Summary.Pages,
		"newPages":     plan.Summary.NewPages,
		"changedPages": plan.Summary.ChangedPages,
		"views":        site[record.Views],
		"visitors":     site[record.Uniques],
		"reactions":    site.Only(record.IsKind),
		"withdrawn":    append([]string{}, plan.Summary.Replaced...),
		"changes":      listed(pages, describePageChange),
		"skipped":      listed(source.Skipped, describeSkipped),
		"notes":        listed(notes, func(note formats.Remark) string { return note.Text }),
		"noteCodes":    listed(notes, func(note formats.Remark) coded { return coded{note.Code, note.Value} }),
		"otherHosts": listed(source.OtherHosts, func(host formats.Host) fiber.Map {
			return fiber.Map{"host": host.Name, "rows": host.Rows, "views": host.Views, "taken": host.Taken}
		}),
	}
	if plan.Conflict != nil {
		answer["conflict"] = describeConflict(plan.Conflict)
	}
	return answer
}

func describePageChange(change imports.PageChange) fiber.Map {
	fromTo := func(figure string) fiber.Map {
		return fiber.Map{"from": change.Before.Get(figure), "to": change.After.Get(figure)}
	}
	reactions := fiber.Map{}
	for kind := range change.Difference().Only(record.IsKind) {
		reactions[kind] = fromTo(kind)
	}
	answer := fromTo(record.Views)
	answer["path"], answer["visitors"], answer["reactions"] = change.Path, fromTo(record.Uniques), reactions
	return answer
}

// coded is a remark for a program to put in its own words.
type coded struct {
	Code  string `json:"code"`
	Value string `json:"value,omitempty"`
}

type skippedRow struct {
	coded
	Where  string `json:"where"`
	Reason string `json:"reason"`
	File   string `json:"file,omitempty"`
	Line   int    `json:"line"`
	Column string `json:"column,omitempty"`
}

func describeSkipped(row formats.Skipped) skippedRow {
	return skippedRow{coded{row.Code, row.Value}, row.Where, row.Text, row.File, row.Line, row.Column}
}

func describeConflict(conflict *imports.Conflict) fiber.Map {
	answer := fiber.Map{"overlaps": listed(conflict.Overlaps, func(overlap imports.OverlappingImport) fiber.Map {
		return fiber.Map{"name": overlap.Name, "pages": overlap.Pages}
	})}
	if conflict.Lowering != nil {
		answer["lowering"] = fiber.Map{"pages": conflict.Lowering.Pages}
	}
	if conflict.Counted > 0 {
		answer["counted"] = fiber.Map{"pages": conflict.Counted}
	}
	if conflict.Hosts {
		answer["hosts"] = true
	}
	return answer
}
