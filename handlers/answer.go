package handlers

import (
	"github.com/gofiber/fiber/v2"

	"github.com/tally/tally/handlers/wire"
	"github.com/tally/tally/internal/counting"
	"github.com/tally/tally/internal/labels"
	"github.com/tally/tally/store"
	"github.com/tally/tally/store/record"
)

func writeSiteTotals(o wire.Object, site record.Record, today store.Today) {
	o.Number("sitePv", site.Views())
	o.Number("siteUv", site.Uniques())
	o.Number("todayPv", today.Views)
	o.Number("todayUv", today.Visitors)
}

func writeOutcome(c *fiber.Ctx, o wire.Object, result counting.Result) {
	wire.NoteResult(c, result)
	o.FieldStart("counted")
	o.Bool(result.Counted)
	o.Text("reason", string(result.Reason))
	if challenge := result.Challenge; challenge != nil {
		o.Nested("challenge", func() {
			o.Text("prefix", challenge.Prefix)
			o.Text("hash", challenge.Hash)
			o.Number("max", int64(challenge.Max))
		})
	}
}

// writeReactions lists every configured kind.
func (a *api) writeReactions(o wire.Object, name string, page record.Record) {
	o.Nested(name, func() {
		for _, kind := range a.kinds {
			o.Number(kind.Name, page.Get(kind.Name))
		}
	})
}

// writeKinds describes the configured kinds, so that a page needs no list of its own.
func (a *api) writeKinds(o wire.Object) {
	o.Objects("kinds", len(a.kinds), func(i int) {
		o.Text("name", a.kinds[i].Name)
		o.Number("max", int64(a.kinds[i].Max))
		o.FieldStart("excludes")
		o.ArrStart()
		for _, rival := range a.kinds[i].Rivals {
			o.StrEscape(rival)
		}
		o.ArrEnd()
	})
}

// writeLabels gives the words that a reaction bar needs.
func (a *api) writeLabels(o wire.Object, words *labels.Language) {
	o.Nested("labels", func() {
		for _, kind := range a.kinds {
			o.Text(kind.Name, words.Label(kind.Name))
		}
	})
	o.Nested("messages", func() {
		o.Text("preview", words.Preview)
		o.Text("allowance", words.Allowance)
		o.Text("refused", words.Refused)
		o.Text("rate_limited", words.RateLimited)
		o.Text("unavailable", words.Unavailable)
	})
}
