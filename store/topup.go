package store

import (
	"context"
	"crypto/rand"
	"fmt"
	"hash/crc32"
	"maps"
	"slices"

	"github.com/tally/tally/internal/page"
	"github.com/tally/tally/store/record"
)

// Copy is a site as it stood at some time, without its tickets and HyperLogLogs.
type Copy struct {
	Mark    Mark // for the site, once it has all of the copy
	Origins []string
	Overlap record.Overlap
	// OnlyEvicted means that the site has all of the copy, but for keys that Redis has evicted.
	OnlyEvicted bool

	Overrides *page.Overrides
	Pages     []Entry // in order, and SiteEntry
	// What the owner did after the state that the site has gone back to.
	Corrected []string // pages that were lowered or deleted
	Withdrawn []string // imports that were replaced
	Shown     []string // pages and patterns that are hidden no longer

	Imports []ImportCopy // nil if they are not known
	Days    []DayTotal   // in order
	Scores  func(DayTotal) ([]Score, error)
}

// ImportCopy is an import with what it gave each page.
type ImportCopy struct {
	Import
	Shares []Entry
}

// ToppedUp is what a site got back.
type ToppedUp struct {
	Site             string
	Pages, Days      int
	Views, Reactions int64
}

// topUp works out what a site lacks of a copy.
type topUp struct {
	Copy
	numbers *Numbers
	restore *Restore
	pages   map[string]*pagePair // by their present names
	result  ToppedUp
}

// pagePair is a page's figures on both sides.
type pagePair struct {
	copied, held record.Figures
	excess       map[Metric]int64 // of the copy's days over the page's total
	lostInDays   int64            // views
}

// TopUp restores what the site lacks of a copy. If it is interrupted, the same call finishes it.
// What the owner has set or imported since the copy was made stands.
func (n *Numbers) TopUp(ctx context.Context, from Copy) (ToppedUp, error) {
	status, err := n.Status(ctx)
	if err != nil {
		return ToppedUp{}, err
	}
	t := &topUp{Copy: from, numbers: n, pages: map[string]*pagePair{}, result: ToppedUp{Site: n.name}}
	plan := RestorePlan{Origins: from.Origins, Overrides: func(held *page.Overrides) (*page.Overrides, error) { return from.unitedWith(held), nil }}
	t.Overrides = from.unitedWith(status.Overrides)
	// Adding all of a copy goes on where it stopped, while a difference is worked out afresh.
	plan.ID = fmt.Sprintf("archive-%x", crc32.ChecksumIEEE(fmt.Append(nil, from.Mark.Previous, from.Pages, t.Overrides.Moved)))
	if last := status.LastRestore; last.ID == plan.ID && !last.Done {
		t.Overlap = false
	} else if t.Overlap {
		plan.ID = "archive-" + rand.Text()
	}
	t.restore, err = n.BeginRestore(ctx, plan)
	for _, step := range []func(context.Context) error{
		t.withdrawReplacedImports, t.pairPages, t.settleImports, t.redoCorrections,
		t.findExcess, t.addDays, // before the pages, since a page lacks at least what its days do
		t.addPages, t.putImports, t.mendRankings,
	} {
		if err == nil {
			err = step(ctx)
		}
	}
	if err != nil {
		return ToppedUp{}, err
	}
	return t.result, t.restore.Finish(ctx, from.Mark)
}

// unitedWith adds the copy's merges and hidden pages to the site's. Of two merges that
// reverse each other, the later holds: the copy's after a rollback, and else the site's.
func (c Copy) unitedWith(held *page.Overrides) *page.Overrides {
	if c.OnlyEvicted {
		return held
	} else if len(held.Moved)+len(held.Hidden) == 0 {
		return c.Overrides
	}
	for _, from := range slices.Sorted(maps.Keys(c.Overrides.Moved)) {
		to := c.Overrides.Moved[from]
		if more, err := held.WithMove(from, to); err == nil && (bool(c.Overlap) || held.Resolve(to) != from) {
			held = more
		}
	}
	for _, pattern := range c.Shown {
		held = held.WithoutHidden(pattern)
	}
	return held.WithHidden(c.Overrides.Hidden...)
}

func (t *topUp) page(path string) *pagePair {
	if path = t.Overrides.Resolve(path); t.pages[path] == nil {
		t.pages[path] = &pagePair{copied: record.Figures{}, excess: map[Metric]int64{}}
	}
	return t.pages[path]
}

func (t *topUp) pairPages(ctx context.Context) error {
	for _, entry := range t.Pages {
		t.page(entry.Path).copied.Add(entry.Record.Figures(), 1)
	}
	for _, path := range t.Corrected {
		t.page(path)
	}
	held, err := t.numbers.Entries(ctx, slices.Collect(maps.Keys(t.pages)))
	for _, entry := range held {
		t.pages[entry.Path].held = entry.Record.Figures()
	}
	return err
}

// redoCorrections deletes the pages that have gone back to before a correction, so that they get the copy's figures and days.
func (t *topUp) redoCorrections(ctx context.Context) error {
	var undone []string
	for _, path := range t.Corrected {
		p := t.page(path)
		isUndone := p.copied.SetSince(p.held) != nil || len(p.copied) == 0 || p.held[record.Views] > p.copied[record.Views]
		if isUndone && len(p.held) > 0 && p.held.SetSince(p.copied) == nil {
			p.held, undone = nil, append(undone, t.Overrides.Resolve(path))
		}
	}
	if undone == nil {
		return nil
	}
	return t.numbers.Delete(ctx, undone)
}

// addPages brings visitors back as a number, which new ones add to.
func (t *topUp) addPages(ctx context.Context) error {
	if t.OnlyEvicted {
		return nil
	}
	site := t.page(SiteEntry)
	var additions []Addition
	for _, path := range slices.Sorted(maps.Keys(t.pages)) {
		p := t.pages[path]
		if p == site {
			continue
		}
		lack := t.Overlap.PageLack(p.copied, p.held)
		if _, mayLackViews := lack[record.Views]; mayLackViews {
			lack[record.Views] = max(lack[record.Views], min(p.lostInDays, p.copied[record.Views]))
		}
		additions = append(additions, Addition{Path: path, Record: lack.Record()})
		t.result.Views += lack[record.Views]
		t.result.Reactions += lack.Sum(record.IsKind)
		if lack.Sum(record.IsSummed) > 0 {
			t.result.Pages++
		}
	}
	own := t.Overlap.SiteLack(site.copied, site.held, t.result.Views)
	t.result.Views += own[record.Views]
	return t.restore.Add(ctx, append(additions, Addition{Path: SiteEntry, Record: own.Record()}))
}

// mendRankings makes anew what is still missing of evicted rankings: those of all time from the pages, and those of days empty.
func (t *topUp) mendRankings(ctx context.Context) error {
	n := t.numbers
	days, err := n.DayTotals(ctx, n.store.LastDays(DaysKept))
	if err == nil {
		days, err = n.evictedDays(ctx, days)
	}
	if err != nil {
		return err
	}
	paths, err := n.Paths(ctx, nil)
	for paths := range slices.Chunk(paths, editChunk) {
		if err != nil {
			break
		}
		err = n.edit(ctx, paths, func(e *edit) error {
			for _, path := range paths {
				e.record(path)
			}
			e.days = mapped(days, func(day DayTotal) dayChange { return dayChange{DayTotal: DayTotal{Day: day.Day, Metric: day.Metric}} })
			return nil
		})
	}
	return err
}
