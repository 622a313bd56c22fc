package cli

import (
	"context"
	"fmt"
	"os"

	"github.com/tally/tally/internal/imports/formats"
)

func (c *importCommand) read(ctx context.Context, w *workplace) (*formats.Source, error) {
	if c.Busuanzi.Sitemap != "" {
		return c.Busuanzi.read(ctx, w.Config.Pages)
	}
	file, err := os.Open(c.File)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return nil, err
	}
	if !info.Mode().IsRegular() {
		return nil, fmt.Errorf("%s is a folder or a pipe: give the exported file itself", c.File)
	}
	source, err := formats.Read(file, info.Size(), formats.Options{
		Pages:          w.Config.Pages,
		Reactions:      w.Config.Reactions,
		PathColumn:     c.PathColumn,
		ViewsColumn:    c.ViewsColumn,
		VisitorsColumn: c.VisitorsColumn,
	})
	if err != nil {
		return nil, fmt.Errorf("%s: %w", c.File, err)
	}
	return source, nil
}
