package backup

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"slices"
	"time"

	"github.com/tally/tally/store"
	"github.com/tally/tally/store/embedded/hll"
)

// Export writes a backup of the named sites. One that fails has no last line, so it cannot be restored.
func Export(ctx context.Context, out io.Writer, from *store.Store, sites []string, now time.Time) error {
	w := newWriter(out)
	w.write(&line{Tally: version, At: now.UTC().Truncate(time.Second)})
	for _, name := range sites {
		if err := (exporter{w, from.Site(name)}).site(ctx, name); err != nil {
			return fmt.Errorf("export site %s: %w", name, err)
		}
	}
	return w.finish()
}

// exporter writes the lines of one site.
type exporter struct {
	*writer
	from *store.Site
}

func (e exporter) site(ctx context.Context, name string) error {
	snapshot, err := e.from.Snapshot(ctx)
	if err != nil {
		return err
	}
	sketches, err := e.from.Sketches(ctx, []string{store.SiteEntry})
	if err != nil {
		return err
	}
	// The site's totals are left for the restore to add up, so they agree with the pages
	// even if views arrived during the snapshot.
	own := snapshot.Site.Figures()
	maps.DeleteFunc(own, func(name string, _ int64) bool { return !isSitesOwn(name) })
	head := &line{Site: name, Secret: snapshot.Secret, Figures: own}
	if text := snapshot.Rules.String(); text != "{}" {
		head.Rules = json.RawMessage(text)
	}
	e.writeWithSketch(head, sketches[0])

	for pages := range slices.Chunk(snapshot.Pages, chunk) {
		if err := e.pages(ctx, pages); err != nil {
			return err
		}
	}
	for _, ticket := range snapshot.Tickets {
		e.write(&line{Ticket: ticket.Hash, Path: ticket.Path, Figures: ticket.Held.Figures()})
	}
	if err := e.days(ctx, snapshot.Days); err != nil {
		return err
	}
	return e.imports(ctx)
}

func (e exporter) pages(ctx context.Context, pages []store.Entry) error {
	paths := store.PathsOf(pages)
	titles, err := e.from.Titles(ctx, paths)
	if err != nil {
		return err
	}
	sketches, err := e.from.Sketches(ctx, paths)
	if err != nil {
		return err
	}
	for i, page := range pages {
		e.writeWithSketch(&line{Page: page.Path, Figures: page.Record.Figures(), Title: titles[i]}, sketches[i])
	}
	return e.err
}

// writeWithSketch encodes the sketch afresh: servers spell the same visitors in different bytes.
func (e exporter) writeWithSketch(l *line, stored []byte) {
	if sketch, err := hll.Parse(string(stored)); err == nil {
		l.Visitors = []byte(sketch.Encode())
	} else {
		l.dropSketch()
	}
	e.write(l)
}

func (e exporter) days(ctx context.Context, days []store.DayTotal) error {
	for _, day := range days {
		scores, err := e.from.DayScores(ctx, day.Metric, day.Day)
		if err != nil {
			return err
		}
		e.write(&line{Day: day.Day, Metric: day.Metric, Count: day.Total})
		for _, score := range scores {
			e.write(&line{Ranked: score.Path, Count: score.Score})
		}
	}
	return e.err
}

func (e exporter) imports(ctx context.Context) error {
	imports, err := e.from.Imports(ctx)
	if err != nil {
		return err
	}
	for _, source := range imports {
		shares, err := e.from.Shares(ctx, source.Name)
		if err != nil {
			return err
		}
		e.write(&line{Import: source.Name, Format: source.Format, At: source.At.UTC()})
		for _, share := range shares {
			e.write(&line{Share: share.Path, Figures: share.Record.Figures()})
		}
	}
	return e.err
}
