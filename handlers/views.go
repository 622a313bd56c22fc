package handlers

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/gofiber/fiber/v2"

	"github.com/tally/tally/internal/counting"
	"github.com/tally/tally/store"
)

// batchRead is a read of several pages, from a query or a body.
type batchRead struct {
	envelope
	Paths   []string `json:"paths"`
	Slugs   []slug   `json:"slugs"`
	Include []string `json:"include"`
}

func (a *api) viewsByQuery(c *fiber.Ctx) error {
	var read batchRead
	for name, bytes := range c.Context().QueryArgs().All() {
		if !utf8.Valid(bytes) {
			return badRequest("the query must be UTF-8; percent-encode each path as a whole")
		}
		switch value := string(bytes); string(name) {
		case "path":
			read.Paths = append(read.Paths, value)
		case "paths":
			read.Paths = appendList(read.Paths, value)
		case "slug":
			read.Slugs = append(read.Slugs, slug(value))
		case "slugs":
			read.Slugs = appendList(read.Slugs, value)
		case "include":
			read.Include = appendList(read.Include, value)
		}
	}
	return a.views(c, read)
}

func appendList[T ~string](list []T, commaSeparated string) []T {
	if commaSeparated == "" {
		return list
	}
	for item := range strings.SplitSeq(commaSeparated, ",") {
		list = append(list, T(item))
	}
	return list
}

func (a *api) viewsByBody(c *fiber.Ctx) error {
	var read batchRead
	if err := decode(c, &read); err != nil {
		return err
	}
	return a.views(c, read)
}

func (r *batchRead) pages() []counting.Page {
	pages := make([]counting.Page, 0, len(r.Paths)+len(r.Slugs))
	for _, path := range r.Paths {
		pages = append(pages, counting.Page{Spelling: path})
	}
	for _, slug := range r.Slugs {
		pages = append(pages, counting.Page{Spelling: string(slug), IsSlug: true})
	}
	return pages
}

func (a *api) views(c *fiber.Ctx, read batchRead) error {
	for _, extra := range read.Include {
		if extra != "uniques" && extra != "reactions" {
			return badRequest("include may name uniques and reactions, not %.40q", extra)
		}
	}
	pages := read.pages()
	counts, err := a.counter.Counts(c.UserContext(), a.caller(c, read.envelope), pages)
	if err != nil {
		return err
	}
	return answer(c, func(o object) {
		byPage := func(name string, write func(spelling string, page store.Record)) {
			o.nested(name, func() {
				for i, page := range pages {
					asked := func(earlier counting.Page) bool { return earlier.Spelling == page.Spelling }
					if !slices.ContainsFunc(pages[:i], asked) {
						write(page.Spelling, counts.Pages[i])
					}
				}
			})
		}
		byPage("views", func(spelling string, page store.Record) { o.number(spelling, page.Views()) })
		if slices.Contains(read.Include, "uniques") {
			byPage("uniques", func(spelling string, page store.Record) { o.number(spelling, page.Uniques()) })
		}
		if slices.Contains(read.Include, "reactions") {
			byPage("reactions", func(spelling string, page store.Record) { a.writeReactions(o, spelling, page) })
		}
		o.siteTotals(counts.Site)
	})
}
