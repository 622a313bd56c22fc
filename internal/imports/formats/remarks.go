package formats

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tally/tally/internal/phrase"
	"github.com/tally/tally/internal/refusal"
)

// Remark tells the owner of something that was decided or left out in reading a file.
type Remark struct {
	Code  string // stable, so that a program can word it in any language
	Value string // what it is about, if anything
	Text  string // in English

	say func(value string) phrase.Phrase // of a reason to skip, which an error may quote
}

// reason is why something was skipped. Its format may have one %s, for the value.
func reason(code, format string) Remark {
	return Remark{Code: code, Text: format, say: func(value string) phrase.Phrase {
		if strings.Contains(format, "%s") {
			return phrase.New(format, value)
		}
		return phrase.Fixed(format)
	}}
}

// about fills in the value, cut to a length that fits a message.
func (r Remark) about(value any) Remark {
	r.Value = fmt.Sprintf("%.80s", fmt.Sprint(value))
	r.Text = strings.Replace(r.Text, "%s", r.Value, 1)
	return r
}

// Why a row was skipped.
var (
	skipTotals      = reason("totals", "a totals row")
	skipNoPath      = reason("no_path", "the row has no path")
	skipNotAPage    = reason("not_a_page", `"%s" names no page`)
	skipUnknownID   = reason("not_a_page", `path_id "%s" is not in paths.jsonl`)
	skipNoCount     = reason("no_count", "the row has no count")
	skipFolder      = reason("folder", `"%s" is a sum of several pages; to get each of them, export the report flattened`)
	skipSumTooLarge = reason("sum_too_large", `it would take "%s" over 10^12`)
)

// Why one cell of a row was skipped.
var (
	skipNotANumber  = reason("not_a_number", `"%s" is not a number`)
	skipNegative    = reason("negative", `"%s" is negative`)
	skipNotWhole    = reason("not_whole", `"%s" is not a whole number`)
	skipTooLarge    = reason("too_large", `"%s" is over 10^12`)
	skipUnknownKind = reason("unknown_kind", "its %s have no kind in TALLY_REACTIONS")
)

// Notes on a whole file.
var (
	noteViewsGuessed    = Remark{Code: "views_guessed", Text: "The table has no header, so the views were taken from column %s, the only one with numbers."}
	noteNoViews         = Remark{Code: "no_views", Text: "This file holds visitors or reactions, not views, so no views were taken."}
	noteUnusedColumns   = Remark{Code: "unused_columns", Text: "These columns of numbers were left out: %s."}
	noteSlugs           = Remark{Code: "slugs", Text: `The column "%s" was read as slugs or ids.`}
	noteVisitorsAddedUp = Remark{Code: "visitors_added_up", Text: "Some pages have several rows or spellings. Their visitors were added up, so a reader may count more than once."}
	noteVisitorsByDate  = Remark{Code: "visitors_by_date", Text: "Visitors were left out: the rows are by date, and adding them up would count a returning reader again."}
	noteVisitorsUnknown = Remark{Code: "visitors_unknown", Text: "No visitors were taken: the file counts visits, and one reader makes many."}
	noteFirstTableOnly  = Remark{Code: "first_table_only", Text: "Only the first table of pages was read. The tables from line %s on were left out."}
	noteDuplicates      = Remark{Code: "duplicates", Text: "Some rows have exactly the same url. The largest of each number was taken."}
	noteFirstVisits     = Remark{Code: "first_visits", Text: "The views are what GoatCounter shows: first visits to a page, without events and bots."}
	notePageViewsOnly   = Remark{Code: "page_views_only", Text: "Each row is an event. Page views were counted; other events and visitors were left out."}
)

// noteTopOnly warns of a file that has exactly as many rows as its tool's download stops at.
func noteTopOnly(advice string) Remark {
	return Remark{Code: "top_only", Text: "This file is probably cut short: it has exactly %s rows, where this kind of download stops. " + advice}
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
	words := why.say(why.Value)
	if column != "" {
		words = phrase.New("column %q: %s", column, words)
	}
	if why.Text = words.String(); c.Skipped == nil {
		c.errAllSkipped = refusal.Mistake("no row could be read, beginning with %s: %s", at.phrase(), words)
	}
	c.Skipped = append(c.Skipped, Skipped{why, at.String(), at.file, at.n, column})
}

// note tells the owner something, once.
func (c *collector) note(note Remark) {
	if !slices.ContainsFunc(c.Notes, func(told Remark) bool { return told.Text == note.Text }) {
		c.Notes = append(c.Notes, note)
	}
}
