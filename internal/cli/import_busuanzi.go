package cli

import (
	"context"
	"fmt"
	"os"
	"time"

	"github.com/schollz/progressbar/v3"

	"github.com/tally/tally/internal/busuanzi"
	"github.com/tally/tally/internal/importer"
	"github.com/tally/tally/internal/page"
)

const busuanziProgressFile = "busuanzi-progress.jsonl"

type busuanziFlags struct {
	Busuanzi      string        `help:"Instead of a file, read Busuanzi's live counts for the pages of this sitemap (an address or a file)." placeholder:"SITEMAP"`
	BusuanziURL   string        `help:"Where to ask (default: ${default})." default:"https://busuanzi.ibruce.info/busuanzi" placeholder:"URL"`
	BusuanziPause time.Duration `help:"How long to wait between pages." default:"1s"`
}

func (f busuanziFlags) readBusuanzi(ctx context.Context, pages *page.Namer) (*importer.Source, error) {
	var bar *progressbar.ProgressBar
	reader := busuanzi.Reader{
		Service:      f.BusuanziURL,
		UserAgent:    "Tally/" + version() + " (a site's owner importing its counts; +https://github.com/tally/tally)",
		Pause:        f.BusuanziPause,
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
	source, err := reader.Read(ctx, f.Busuanzi)
	if bar != nil {
		fmt.Fprintln(os.Stderr)
	}
	return source, err
}
