package admin

import (
	"context"

	"github.com/tally/tally/internal/manage"
	"github.com/tally/tally/store"
)

// shownPage is a page that a correction touches.
type shownPage struct {
	Path  string `json:"path"`
	Title string `json:"title,omitempty"`
	Views int64  `json:"views"`
}

// titlesFor reads titles only for a preview, since a merge or a delete drops them. A preview can do without any.
func titlesFor(ctx context.Context, m manage.Manager, isPreview bool, paths ...string) map[string]string {
	if !isPreview {
		return nil
	}
	titles, _ := m.Titles(ctx, paths)
	return titles
}

func shownPages(ctx context.Context, m manage.Manager, isPreview bool, pages []store.Entry) []shownPage {
	titles := titlesFor(ctx, m, isPreview, listed(pages, func(page store.Entry) string { return page.Path })...)
	return listed(pages, func(page store.Entry) shownPage { return shownPage{page.Path, titles[page.Path], page.Record.Views()} })
}
