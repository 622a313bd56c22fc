package handlers

import (
	"slices"
	"strings"

	"github.com/gofiber/fiber/v2"

	"github.com/tally/tally/internal/ranking"
	"github.com/tally/tally/static"
)

// sample serves the sample blog of `tally local`.
func sample(c *fiber.Ctx) error {
	if body, contentType, ok := static.SamplePage(c.Path(), readersOrigin(c)); ok {
		c.Response().Header.SetContentType(contentType)
		return c.Send(body)
	}
	if _, _, isPost := static.SamplePage(c.Path()+"/", ""); isPost {
		return c.Redirect(c.Path() + "/")
	}
	if strings.TrimSuffix(c.Path(), "/") == "/sample" {
		return c.Redirect("/")
	}
	c.Type("txt", "utf-8")
	return c.Status(fiber.StatusNotFound).SendString("The sample blog has no such page. Its posts are listed at " + readersOrigin(c) + "/\n")
}

// onReadersHost moves links to the sample blog to the host that the reader typed.
// To a browser, localhost and 127.0.0.1 are two sites, each with a visitor id of its own.
func (a *api) onReadersHost(c *fiber.Ctx, entries []ranking.Entry) []ranking.Entry {
	entries = slices.Clone(entries)
	for i, entry := range entries {
		if link, isSample := strings.CutPrefix(entry.URL, "http://"+a.Config.Sample.URL.Host+"/"); isSample {
			entries[i].URL = readersOrigin(c) + "/" + link
		}
	}
	return entries
}

func readersOrigin(c *fiber.Ctx) string { return "http://" + string(c.Request().Host()) }
