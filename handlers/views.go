package handlers

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/gofiber/fiber/v2"

	"github.com/tally/tally/handlers/wire"
	"github.com/tally/tally/internal/counting"
	"github.com/tally/tally/internal/labels"
)

// batchRead is a read of several pages, from a query or a body.
type batchRead struct {
	envelope
	paths, slugs, include []string
	lang                  string // of the labels
}

// extras are what a read may include.
var extras = []string{"uniques", "reactions", "paths", "kinds", "labels"}

func (r *batchRead) read(f wire.Field) error {
	switch string(f.Name) {
	case "paths":
		return f.List(&r.paths, wire.Field.Text)
	case "slugs":
		return f.List(&r.slugs, wire.Field.Slug)
	case "include":
		return f.List(&r.include, wire.Field.Text)
	case "lang":
		return f.Text(&r.lang)
	}
	return r.envelope.read(f)
}

func (a *api) viewsByQuery(c *fiber.Ctx) error {
	var batch batchRead
	for name, bytes := range c.Context().QueryArgs().All() {
		if !utf8.Valid(bytes) {
			return wire.BadRequest("the query must be UTF-8; percent-encode each path as a whole")
		}
		switch value := string(bytes); string(name) {
		case "path":
			batch.paths = append(batch.paths, value)
		case "paths":
			batch.paths = appendList(batch.paths, value)
		case "slug":
			batch.slugs = append(batch.slugs, value)
		case "slugs":
			batch.slugs = appendList(batch.slugs, value)
		case "include":
			batch.include = appendList(batch.include, value)
		case "lang":
			batch.lang = value
		}
	}
	return a.views(c, batch)
}

func appendList(list []string, commaSeparated string) []string {
	if commaSeparated == "" {
		return list
	}
	return append(list, strings.Split(commaSeparated, ",")...)
}

func (a *api) viewsByBody(c *fiber.Ctx) error {
	var batch batchRead
	if err := wire.Decode(c, batch.read); err != nil {
		return err
	}
	return a.views(c, batch)
}

func (r *batchRead) pages() []counting.PageRef {
	pages := make([]counting.PageRef, 0, len(r.paths)+len(r.slugs))
	for _, path := range r.paths {
		pages = append(pages, counting.PageRef{Spelling: path})
	}
	for _, slug := range r.slugs {
		pages = append(pages, counting.PageRef{Spelling: slug, IsSlug: true})
	}
	return pages
}

func (a *api) views(c *fiber.Ctx, batch batchRead) error {
	for _, extra := range batch.include {
		if !slices.Contains(extras, extra) {
			return wire.BadRequest("include may name %s, not %.40q", strings.Join(extras, ", "), extra)
		}
	}
	pages := batch.pages()
	counts, err := a.Counter.Counts(c.UserContext(), a.caller(c, batch.envelope), pages)
	if err != nil {
		return err
	}
	return wire.Answer(c, func(o wire.Object) {
		byPage := func(name string, write func(spelling string, i int)) {
			o.Nested(name, func() {
				for i, page := range pages {
					asked := func(earlier counting.PageRef) bool { return earlier.Spelling == page.Spelling }
					if !slices.ContainsFunc(pages[:i], asked) {
						write(page.Spelling, i)
					}
				}
			})
		}
		byPage("views", func(spelling string, i int) { o.Number(spelling, counts.Pages[i].Views()) })
		if slices.Contains(batch.include, "uniques") {
			byPage("uniques", func(spelling string, i int) { o.Number(spelling, counts.Pages[i].Uniques()) })
		}
		if slices.Contains(batch.include, "reactions") {
			byPage("reactions", func(spelling string, i int) { a.writeReactions(o, spelling, counts.Pages[i]) })
		}
		if slices.Contains(batch.include, "paths") {
			byPage("paths", func(spelling string, i int) { o.Text(spelling, counts.Paths[i]) })
		}
		if slices.Contains(batch.include, "kinds") {
			a.writeKinds(o)
		}
		if slices.Contains(batch.include, "labels") {
			a.writeLabels(o, labels.In(batch.lang))
		}
		writeSiteTotals(o, counts.Site, counts.Today)
	})
}
