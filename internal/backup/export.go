package backup

import (
	"context"
	"encoding/json"
	"io"
	"maps"
	"slices"
	"time"

	"github.com/tally/tally/internal/phrase"
	"github.com/tally/tally/store"
	"github.com/tally/tally/store/hll"
	"github.com/tally/tally/store/record"
)

// ErrOvertaken means that the owner changed a site while it was being read, so its parts may not fit together.
var ErrOvertaken = phrase.Errorf("a correction, import or restore changed it meanwhile: export again")

// Export writes a backup of the named sites. One that fails has no last line, so it cannot be restored.
// It returns how many pages' visitors it could save only as a number, because the server hid or lacked their HyperLogLogs.
func Export(ctx context.Context, out io.Writer, from *store.Store, sites []string, now time.Time) (unrecognised int, err error) {
	e := &exporter{writer: newWriter(out), today: from.Today()}
	e.write(&line{Tally: version, At: now.UTC().Truncate(time.Second)})
	for _, name := range sites {
		e.from = from.Site(name)
		if err := undisturbed(ctx, e.from, func(status store.Status) error { return e.site(ctx, name, status) }); err != nil {
			return 0, phrase.Errorf("export site %s: %w", name, err)
		}
	}
	return e.unrecognised, e.finish()
}

// undisturbed runs read, and fails unless only readers have changed the site by the end.
func undisturbed(ctx context.Context, site *store.Numbers, read func(store.Status) error) error {
	before, err := site.Status(ctx)
	if err != nil {
		return err
	}
	if before.LastRestore.IsUnfinished() {
		return phrase.Errorf("a restore is running or was interrupted: let it end, or run it again, and then export")
	}
	if err := read(before); err != nil {
		return err
	}
	after, err := site.Status(ctx)
	if err == nil && (after.Edits != before.Edits || after.Secret != before.Secret) {
		return ErrOvertaken
	}
	return err
}

// exporter writes the lines of one site.
type exporter struct {
	*writer
	from         *store.Numbers
	today        store.Day
	unrecognised int
}

func (e *exporter) site(ctx context.Context, name string, status store.Status) error {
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
	head := &line{Site: name, Secret: status.Secret, Syncs: status.Mark.Syncs, Figures: snapshot.Site.Figures().Only(record.IsSitesOwn)}
	head.Origins = slices.DeleteFunc(status.Restored, func(origin string) bool { return origin == store.Origin(status.Secret) })
	if text := status.Overrides.String(); text != "{}" {
		head.Overrides = json.RawMessage(text)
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

func (e *exporter) pages(ctx context.Context, pages []store.Entry) error {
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
		l := &line{Page: page.Path, Figures: page.Record.Figures(), Title: titles[i]}
		err := checkFigures(l.Figures, record.IsPages)
		if page.Record.IsDamaged() && page.Record.Views() == 0 {
			err = phrase.Errorf("its views cannot be read; mend it with %s", phrase.Fixed("“Set numbers…” on that page").OnTerminal("`tally set`"))
		}
		if err != nil {
			return phrase.Errorf("the record of %s was edited in Redis, and could not be restored: %w", page.Path, err)
		}
		e.writeWithSketch(l, sketches[i])
	}
	return e.err
}

// writeWithSketch writes a line with its visitors' HyperLogLog, or with only their number if that cannot be read.
// It is encoded afresh, because different servers store the same visitors as different bytes.
func (e *exporter) writeWithSketch(l *line, stored []byte) {
	if sketch, err := hll.Parse(string(stored)); err == nil {
		l.Visitors = []byte(sketch.Encode())
	} else {
		if l.Page != "" && l.Figures.NeedsSketch() {
			e.unrecognised++
		}
		l.dropSketch()
	}
	e.write(l)
}

func (e *exporter) days(ctx context.Context, days []store.DayTotal) error {
	oldest := e.today.Before(store.DaysKept + 2)
	for _, day := range days {
		e.write(&line{Day: day.Day, Metric: day.Metric, Count: day.Total})
		if day.Day < oldest || !day.Metric.HasRanking() {
			continue
		}
		rankings, err := e.from.DayRankings(ctx, day)
		if err != nil {
			return err
		}
		scores := rankings[0].Scores
		for _, member := range slices.Sorted(maps.Keys(scores)) {
			if host, path := store.SplitMember(member); scores[member] != 0 {
				e.write(&line{Ranked: path, From: host, Count: scores[member]})
			}
		}
	}
	return e.err
}

func (e *exporter) imports(ctx context.Context) error {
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
