package store

import (
	"context"
	"slices"
	"strings"

	"github.com/tally/tally/store/record"
)

// shareWrite is one share to store, or with an empty record to withdraw.
type shareWrite struct {
	Entry
	ofImport string
	page     string // where it counts now
}

// ReplaceShares makes each entry what the import has given that page, and an empty one withdraws it.
// It also withdraws all that the other named imports gave. No day changes.
//
// Each page moves by its net change in one step, so it is safe to repeat, also after a crash.
func (n *Numbers) ReplaceShares(ctx context.Context, source Import, shares []Entry, withdrawn ...string) error {
	overrides, err := n.Overrides(ctx)
	if err != nil {
		return err
	}
	writes := mapped(shares, func(share Entry) shareWrite { return shareWrite{share, source.Name, overrides.Resolve(share.Path)} })
	for _, name := range withdrawn {
		theirs, err := n.Shares(ctx, name)
		if err != nil {
			return err
		}
		for _, share := range theirs {
			writes = append(writes, shareWrite{Entry{Path: share.Path}, name, overrides.Resolve(share.Path)})
		}
	}
	slices.SortFunc(writes, func(a, b shareWrite) int { return strings.Compare(a.page, b.page) })
	for err = n.PutShares(ctx, source, nil); err == nil && len(writes) > 0; {
		end := min(editChunk, len(writes))
		for end < len(writes) && writes[end].page == writes[end-1].page {
			end++
		}
		err = n.edit(ctx, PathsOf(writes[:end]), func(e *edit) error { return e.replaceShares(ctx, writes[:end], source.BySlug) })
		writes = writes[end:]
	}
	return err
}

func (e *edit) replaceShares(ctx context.Context, writes []shareWrite, bySlug bool) error {
	byImport, net := map[string][]Entry{}, map[string]record.Figures{}
	for _, write := range writes {
		byImport[write.ofImport], net[e.resolve(write.Path)] = append(byImport[write.ofImport], write.Entry), record.Figures{}
	}
	for name, shares := range byImport {
		key := e.numbers.keys.shares(name)
		old, err := e.numbers.redis.Fields(ctx, key, PathsOf(shares))
		if err != nil {
			return err
		}
		var kept, withdrawn []string
		for i, share := range shares {
			net[e.resolve(share.Path)].Add(share.Record.Figures(), 1).Add(record.Record(old[i]).Figures(), -1)
			if share.Record == "" {
				withdrawn = append(withdrawn, share.Path)
			} else {
				kept = append(kept, share.Path, string(share.Record))
			}
		}
		e.do("HSET", key, kept...)
		e.do("HDEL", key, withdrawn...)
	}
	for path, change := range net {
		e.add(path, change)
		if bySlug && !isSite(path) && e.before(path) == "" && e.record(path).Stored() != "" {
			e.nameBySlug(path)
		}
	}
	return nil
}

// nameBySlug notes how a new page was named, so that a server with TALLY_SLUG_PATH moves it to its address.
func (e *edit) nameBySlug(path string) {
	e.record(path).NameBySlug()
	if e.state.slugsMoved && !e.changesState {
		e.setState(fieldSlugs, "")
	}
}

// add changes a page, or the site's own figures. A count stops at 0.
func (e *edit) add(path string, change record.Figures) {
	if isSite(path) { // its views stop at 0 only once the pages' changes are in
		e.siteChange[record.Views] += change[record.Views]
		delete(change, record.Views)
	}
	e.record(path).Shift(change)
}
