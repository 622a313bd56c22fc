package formats

import (
	"fmt"
	"slices"
	"strings"
)

// Remark tells the owner of something that was decided or left out in reading a file.
type Remark struct {
	Code  string // stable, so that a program can word it in any language
	Value string // what it is about, if anything
	Text  string // in English
}

// about fills in the value, cut to a length that fits a message.
func (r Remark) about(value any) Remark {
	r.Value = fmt.Sprintf("%.80s", fmt.Sprint(value))
	r.Text = strings.Replace(r.Text, "{value}", r.Value, 1)
	return r
}

// Why a row was skipped.
var (
	skipTotals      = Remark{Code: "totals", Text: "a totals row"}
	skipNoPath      = Remark{Code: "no_path", Text: "the row has no path"}
	skipNotAPage    = Remark{Code: "not_a_page", Text: `"{value}" names no page`}
	skipUnknownID   = Remark{Code: "not_a_page", Text: `path_id "{value}" is not in paths.jsonl`}
	skipNoCount     = Remark{Code: "no_count", Text: "the row has no count"}
	skipFolder      = Remark{Code: "folder", Text: `"{value}" is a sum of several pages; to get each of them, export the report flattened`}
	skipSumTooLarge = Remark{Code: "sum_too_large", Text: `it would take "{value}" over 10^12`}
)

// Why one cell of a row was skipped.
var (
	skipNotANumber  = Remark{Code: "not_a_number", Text: `"{value}" is not a number`}
	skipNegative    = Remark{Code: "negative", Text: `"{value}" is negative`}
	skipNotWhole    = Remark{Code: "not_whole", Text: `"{value}" is not a whole number`}
	skipTooLarge    = Remark{Code: "too_large", Text: `"{value}" is over 10^12`}
	skipUnknownKind = Remark{Code: "unknown_kind", Text: "its {value} have no kind in TALLY_REACTIONS"}
)

// Notes on a whole file.
var (
	noteViewsGuessed    = Remark{Code: "views_guessed", Text: "The table has no header, so the views were taken from column {value}, the only one with numbers."}
	noteNoViews         = Remark{Code: "no_views", Text: "This file holds visitors or reactions, not views, so no views were taken."}
	noteUnusedColumns   = Remark{Code: "unused_columns", Text: "These columns of numbers were left out: {value}."}
	noteSlugs           = Remark{Code: "slugs", Text: `The column "{value}" was read as slugs or ids.`}
	noteVisitorsAddedUp = Remark{Code: "visitors_added_up", Text: "Some pages have several rows or spellings. Their visitors were added up, so a reader may count more than once."}
	noteVisitorsByDate  = Remark{Code: "visitors_by_date", Text: "Visitors were left out: the rows are by date, and adding them up would count a returning reader again."}
	noteVisitorsUnknown = Remark{Code: "visitors_unknown", Text: "No visitors were taken: the file counts visits, and one reader makes many."}
	noteFirstTableOnly  = Remark{Code: "first_table_only", Text: "Only the first table of pages was read. The tables from line {value} on were left out."}
	noteDuplicates      = Remark{Code: "duplicates", Text: "Some rows have exactly the same url. The largest of each number was taken."}
	noteFirstVisits     = Remark{Code: "first_visits", Text: "The views are what GoatCounter shows: first visits to a page, without events and bots."}
	notePageViewsOnly   = Remark{Code: "page_views_only", Text: "Each row is an event. Page views were counted; other events and visitors were left out."}
)

// noteTopOnly warns of a file that has exactly as many rows as its tool's download stops at.
func noteTopOnly(advice string) Remark {
	return Remark{Code: "top_only", Text: "This file is probably cut short: it has exactly {value} rows, where this kind of download stops. " + advice}
}

// Skipped is a row, or one cell of it, that was left out.
type Skipped struct {
	Remark
	Where  string // "line 12", "Counter.0.jsonl line 3" or "row 7"
	File   string // inside an archive
	Line   int    // in a JSON document, the row
	Column string // its header or number, if only that cell was left out
}

func (c *collector) skip(at place, why Remark) { c.skipCell(at, "", why) }

func (c *collector) skipCell(at place, column string, why Remark) {
	if at != c.lastSkipped {
		c.lastSkipped = at
		c.SkippedRows++
	}
	if len(c.Skipped) == c.limits.listed {
		return
	}
	if column != "" {
		why.Text = fmt.Sprintf("column %q: %s", column, why.Text)
	}
	c.Skipped = append(c.Skipped, Skipped{why, at.String(), at.file, at.n, column})
}

// note tells the owner something, once.
func (c *collector) note(note Remark) {
	if !slices.Contains(c.Notes, note) {
		c.Notes = append(c.Notes, note)
	}
}
