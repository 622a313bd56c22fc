package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"

	"github.com/schollz/progressbar/v3"

	"github.com/tally/tally/internal/config"
	"github.com/tally/tally/internal/imports/formats"
)

const busuanziProgressFile = "busuanzi-progress.jsonl"

// columnFlags answer the questions about a table.
var columnFlags = map[formats.Need]string{
	formats.NeedsPages: "--path-column or --slug-column",
	formats.NeedsViews: "--views-column, which may be none, or --visitors-column",
}

func (c *importCommand) read(ctx context.Context, w *workplace) (*formats.Source, error) {
	if c.Sitemap != "" {
		return c.readBusuanzi(ctx, w.Config)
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
	c.Options.Pages, c.Options.Reactions, c.Options.Site = w.Config.Pages, w.Config.Reactions, w.Site
	source, err := formats.Read(file, info.Size(), c.Options)
	if question, ok := errors.AsType[*formats.WhichColumn](err); ok {
		return nil, fmt.Errorf("%s: %w (%s)", c.File, err, columnFlags[question.Needs])
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", c.File, err)
	}
	return source, nil
}

func (c *importCommand) readBusuanzi(ctx context.Context, cfg *config.Config) (*formats.Source, error) {
	var bar *progressbar.ProgressBar
	c.Scraper.Service = cmp.Or(c.Scraper.Service, cfg.BusuanziURL)
	c.Scraper.ProgressFile = busuanziProgressFile
	c.Scraper.Pages = cfg.Pages
	c.Scraper.OnProgress = func(done, total int) {
		if bar == nil {
			fmt.Fprintf(os.Stderr, "Answers are kept in %s, so that no page is read twice. Delete it to read them afresh.\n", busuanziProgressFile)
			bar = progressbar.NewOptions(total, progressbar.OptionSetWriter(os.Stderr),
				progressbar.OptionSetDescription("Reading Busuanzi"), progressbar.OptionShowCount())
		}
		_ = bar.Set(done) // the import does not depend on it
	}
	source, err := c.Scraper.Read(ctx, c.Sitemap)
	if bar != nil {
		fmt.Fprintln(os.Stderr)
	}
	return source, err
}
