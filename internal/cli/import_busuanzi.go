package cli

import (
	"context"
	"fmt"
	"os"
	"time"

	"github.com/schollz/progressbar/v3"
	"github.com/spf13/cobra"

	"github.com/tally/tally/internal/imports/busuanzi"
	"github.com/tally/tally/internal/imports/formats"
	"github.com/tally/tally/internal/page"
)

const busuanziProgressFile = "busuanzi-progress.jsonl"

type busuanziSource struct {
	Sitemap, URL string
	Pause        time.Duration
}

func (b *busuanziSource) addFlags(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringVar(&b.Sitemap, "busuanzi", "", "Instead of a file, read Busuanzi's live counts for the pages of this `SITEMAP` (an address or a file).")
	flags.StringVar(&b.URL, "busuanzi-url", "https://busuanzi.ibruce.info/busuanzi", "The `URL` to ask.")
	flags.DurationVar(&b.Pause, "busuanzi-pause", time.Second, "The `TIME` to wait between pages.")
}

func (b *busuanziSource) read(ctx context.Context, pages *page.Namer) (*formats.Source, error) {
	var bar *progressbar.ProgressBar
	reader := busuanzi.Scraper{
		Service:      b.URL,
		UserAgent:    "Tally/" + version() + " (a site's owner importing its counts; +https://github.com/tally/tally)",
		Pause:        b.Pause,
		ProgressFile: busuanziProgressFile,
		Pages:        pages,
		OnProgress: func(done, total int) {
			if bar == nil {
				fmt.Fprintf(os.Stderr, "Answers are kept in %s, so that no page is read twice. Delete it to read them afresh.\n", busuanziProgressFile)
				bar = progressbar.NewOptions(total, progressbar.OptionSetWriter(os.Stderr),
					progressbar.OptionSetDescription("Reading Busuanzi"), progressbar.OptionShowCount())
			}
			_ = bar.Set(done) // the import does not depend on it
		},
	}
	source, err := reader.Read(ctx, b.Sitemap)
	if bar != nil {
		fmt.Fprintln(os.Stderr)
	}
	return source, err
}
