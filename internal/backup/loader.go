package backup

import (
	"context"
	"fmt"
	"hash/crc32"

	"github.com/tally/tally/internal/page"
	"github.com/tally/tally/store"
)

// loader writes one site's lines to the store, a chunk at a time.
type loader struct {
	result        *SiteResult
	into          *store.Numbers
	mode          Mode
	takesSketches bool         // the server lets HyperLogLogs be written as bytes
	status        store.Status // when the restore was planned
	adopts        bool         // the site takes the backup's secret

	restore *store.Restore
	site    *line
	heading *line   // the latest day or import
	pending []*line // all of one kind
}

func (l *loader) take(ctx context.Context, next *line) error {
	if len(l.pending) == chunk || len(l.pending) > 0 && l.pending[0].kind() != next.kind() {
		if err := l.flush(ctx); err != nil {
			return err
		}
	}
	switch next.kind() {
	case siteLine:
		l.site = next
		return l.begin(ctx)
	case dayLine:
		l.heading = next
		return l.restore.AddDay(ctx, store.DayTotal{Day: next.Day, Metric: next.Metric, Total: next.Count}, nil)
	case importLine:
		l.heading = next
		return l.putShares(ctx, nil)
	}
	l.pending = append(l.pending, next)
	return nil
}

func (l *loader) begin(ctx context.Context) (err error) {
	source := store.RestorePlan{ID: l.id(), Origins: l.result.origins, Syncs: l.site.Syncs, Replace: l.mode == Replace}
	if l.adopts {
		source.Secret = l.result.secret
	}
	if l.site.Overrides != nil {
		source.Overrides = l.uniteOverrides
	}
	l.restore, err = l.into.BeginRestore(ctx, source)
	return err
}

// id names this restore in the store, so that running it again resumes it.
// With --replace it has another name, and so starts over after a plain restore of the same backup.
func (l *loader) id() string {
	if l.mode == Replace {
		return fmt.Sprintf("replace-%.12x", l.result.id.Sum(nil))
	}
	return fmt.Sprintf("backup-%.12x", l.result.id.Sum(nil))
}

func (l *loader) planID() string {
	return fmt.Sprintf("%08x", crc32.ChecksumIEEE(fmt.Append(nil, l.id(), l.mode, l.status.Edits)))
}

func (l *loader) uniteOverrides(known *page.Overrides) (*page.Overrides, error) {
	if len(known.Moved)+len(known.Hidden) == 0 {
		return l.result.overrides, nil // as they were, without replaying each merge
	}
	return known.Union(l.result.overrides)
}

// finish adds the site's own part last: its visitors are capped by its views, which the pages bring.
func (l *loader) finish(ctx context.Context) error {
	if err := l.flush(ctx); err != nil {
		return err
	}
	if extra := l.site.Figures.Record().ExtraViews(); extra != 0 {
		l.site.Figures["views"] = extra
	}
	if err := l.restore.Add(ctx, []store.Addition{l.addition(store.SiteEntry, l.site)}); err != nil {
		return err
	}
	return l.restore.Finish(ctx, store.Mark{})
}

func (l *loader) flush(ctx context.Context) error {
	lines := l.pending
	if l.pending = nil; len(lines) == 0 {
		return nil
	}
	switch lines[0].kind() {
	case pageLine:
		return l.addPages(ctx, lines)
	case ticketLine:
		return l.putTickets(ctx, lines)
	case rankedLine:
		return l.addScores(ctx, lines)
	default:
		return l.putShares(ctx, lines)
	}
}

func (l *loader) addPages(ctx context.Context, lines []*line) error {
	additions, titles := make([]store.Addition, len(lines)), map[string]store.Title{}
	for i, page := range lines {
		additions[i] = l.addition(page.Page, page)
		if page.Title != (store.Title{}) {
			titles[page.Page] = page.Title
		}
	}
	if err := l.restore.Add(ctx, additions); err != nil {
		return err
	}
	return l.into.PutTitles(ctx, titles)
}

func (l *loader) addition(path string, from *line) store.Addition {
	if from.Visitors == nil || !l.takesSketches {
		from.dropSketch()
	}
	return store.Addition{Path: path, Record: from.Figures.Record(), Sketch: from.Visitors}
}

func (l *loader) putTickets(ctx context.Context, lines []*line) error {
	if l.result.TicketsSkipped > 0 { // they were hashed with a secret that the site will not have
		return nil
	}
	tickets := make([]store.Ticket, len(lines))
	for i, ticket := range lines {
		tickets[i] = store.Ticket{Path: ticket.Path, Hash: ticket.Ticket, Held: ticket.Figures.Record()}
	}
	return l.restore.PutTickets(ctx, tickets)
}

func (l *loader) addScores(ctx context.Context, lines []*line) error {
	scores := make([]store.Score, len(lines))
	for i, ranked := range lines {
		scores[i] = store.Score{Path: store.Member(ranked.From, ranked.Ranked), Score: ranked.Count}
	}
	return l.restore.AddDay(ctx, store.DayTotal{Day: l.heading.Day, Metric: l.heading.Metric}, scores)
}

func (l *loader) putShares(ctx context.Context, lines []*line) error {
	shares := make([]store.Entry, len(lines))
	for i, share := range lines {
		shares[i] = store.Entry{Path: share.Share, Record: share.Figures.Record()}
	}
	return l.into.PutShares(ctx, store.Import{Name: l.heading.Import, Format: l.heading.Format, At: l.heading.At}, shares)
}
