package store

import (
	"context"
	"crypto/rand"
	"fmt"
	"hash/crc32"
	"maps"
	"slices"
	"strings"

	"github.com/tally/tally/internal/rules"
)

// Copy is a site as it stood at some time, without its tickets and HyperLogLogs.
type Copy struct {
	Mark    Mark // for the site, once it has all of the copy
	Origins []string
	// Overlaps means that the site has some of these counts. A figure then gains only what the copy's has more.
	Overlaps bool

	Rules *rules.Rules
	Pages []Entry // in order, and SiteEntry
	// Corrected has the pages that the owner has lowered or deleted, and Withdrawn
	// the imports that they have replaced, after the state that the site has gone back to.
	Corrected, Withdrawn []string
	Imports              []ImportCopy // nil if they are not known
	Days                 []DayTotal   // in order
	Scores               func(DayTotal) ([]Score, error)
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
	restore *Restore
	pages   map[string]*pagePair // by their present names
	result  ToppedUp
}

// pagePair is a page's figures on both sides.
type pagePair struct {
	copied, held Figures
	lostInDays   int64 // views
}

// stands reports whether the owner has set a figure since the copy was made.
func (p *pagePair) stands(figure string) bool {
	return slices.Contains(p.held.SetSince(p.copied), figure)
}

// TopUp restores what the site lacks of a copy. If it is interrupted, the same call finishes it.
// What the owner has set or imported since the copy was made stands.
func (s *Site) TopUp(ctx context.Context, from Copy) (ToppedUp, error) {
	status, err := s.Status(ctx)
	if err != nil {
		return ToppedUp{}, err
	}
	t := &topUp{Copy: from, pages: map[string]*pagePair{}, result: ToppedUp{Site: s.name}}
	t.Rules = united(status.Rules, from.Rules)
	// Adding all of a copy goes on where it stopped, while a difference is worked out afresh.
	id := fmt.Sprintf("archive-%x", crc32.ChecksumIEEE(fmt.Append(nil, from.Mark, from.Pages, t.Rules)))
	if last := status.LastRestore; last.ID == id && !last.Done {
		t.Overlaps = false
	} else if t.Overlaps {
		id = "archive-" + rand.Text()
	}
	t.restore, err = s.BeginRestore(ctx, Source{ID: id, Origins: from.Origins, Rules: func(held *rules.Rules) (*rules.Rules, error) {
		return united(held, from.Rules), nil
	}})
	// Days come before pages, since a page lacks at least what its days do.
	for _, step := range []func(context.Context) error{
		t.withdrawReplacedImports, t.pairPages, t.settleImports, t.redoCorrections, t.addDays, t.addPages, t.putImports, s.mendRankings,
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

// united adds a copy's merges and hidden pages to the site's, except where they contradict them.
func united(held, copied *rules.Rules) *rules.Rules {
	if len(held.Moved)+len(held.Hidden) == 0 {
		return copied
	}
	for _, from := range slices.Sorted(maps.Keys(copied.Moved)) {
		if more, err := held.WithMove(from, copied.Moved[from]); err == nil && held.Resolve(copied.Moved[from]) != from {
			held = more
		}
	}
	for _, pattern := range copied.Hidden {
		held = held.WithHidden(pattern)
	}
	return held
}

func (t *topUp) page(path string) *pagePair {
	if path = t.Rules.Resolve(path); t.pages[path] == nil {
		t.pages[path] = &pagePair{copied: Figures{}}
	}
	return t.pages[path]
}

func (t *topUp) lack(copied, held int64) int64 {
	if !t.Overlaps || held == 0 {
		return copied
	}
	return max(0, copied-held)
}

func (t *topUp) pairPages(ctx context.Context) error {
	for _, entry := range t.Pages {
		t.page(entry.Path).copied.Add(entry.Record.Figures(), 1)
	}
	for _, path := range t.Corrected {
		t.page(path)
	}
	held, err := t.restore.site.Entries(ctx, slices.Collect(maps.Keys(t.pages)))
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
		isUndone := len(p.copied) == 0 || p.held["views"] > p.copied["views"] || p.copied.SetSince(p.held) != nil
		if t.Overlaps && isUndone && len(p.held) > 0 && p.held.SetSince(p.copied) == nil {
			p.held, undone = nil, append(undone, t.Rules.Resolve(path))
		}
	}
	if undone == nil {
		return nil
	}
	return t.restore.site.Delete(ctx, undone)
}

func (t *topUp) addPages(ctx context.Context) error {
	var additions []Addition
	for _, path := range slices.Sorted(maps.Keys(t.pages)) {
		if isSite(path) {
			continue
		}
		lack := t.lackOf(t.pages[path])
		additions = append(additions, Addition{Path: path, Record: lack.Record()})
		t.result.Views += lack["views"]
		for _, count := range lack.Reactions() {
			t.result.Reactions += count
		}
		if lack["views"] > 0 || len(lack.Record().Figures().Reactions()) > 0 {
			t.result.Pages++
		}
	}
	own := t.lackOfSite()
	t.result.Views += own["views"]
	return t.restore.Add(ctx, append(additions, Addition{Path: SiteEntry, Record: own.Record()}))
}

// lackOf brings visitors back as a number, which new ones add to.
func (t *topUp) lackOf(p *pagePair) Figures {
	lack := Figures{}
	for name, copied := range p.copied {
		if figure, _, _ := strings.Cut(name, ":"); !IsCount(name) {
			lack[name] = copied
		} else if !p.stands(figure) {
			lack[name] = max(0, t.lack(copied, p.held[name]))
		}
	}
	if !p.stands("views") {
		lack["views"] = max(lack["views"], min(p.lostInDays, p.copied["views"]))
	}
	lack["uniques:carried"] = lack["uniques"]
	return lack
}

// lackOfSite is about the figures that are no sum of the pages.
func (t *topUp) lackOfSite() Figures {
	const extra = "views:extra"
	site := t.page(SiteEntry)
	lack := t.lackOf(site)
	maps.DeleteFunc(lack, func(name string, _ int64) bool { return IsKind(name) })
	lack[extra] = t.lack(site.copied[extra], site.held[extra])
	for _, figure := range site.copied.SetSince(site.held) {
		if name := strings.Replace(figure, "views", extra, 1); t.Overlaps { // it may have been lowered
			lack[name] = site.copied[name] - site.held[name]
		}
	}
	if site.stands("views") { // what the pages get back must not come on top of the owner's total
		lack[extra] = -t.result.Views
	}
	lack["views"], lack["uniques:carried"] = lack[extra], lack["uniques"]
	return lack
}
