package store

import (
	"context"
	"slices"
	"strings"

	"github.com/tally/tally/internal/rules"
)

// shareWrite is one share to store, or with an empty record to withdraw.
type shareWrite struct {
	Entry
	ofImport int    // the position of its import's key, as Lua counts
	page     string // where it counts now
}

// ReplaceShares makes each entry what the import has given that page, and an empty one withdraws it.
// It also withdraws all that the other named imports gave. No day changes.
//
// Each page moves by its net change in one step, so it is safe to repeat, also after a crash.
func (s *Site) ReplaceShares(ctx context.Context, source Import, shares []Entry, withdrawn ...string) error {
	current, err := s.Rules(ctx)
	if err != nil {
		return err
	}
	keys := []string{s.sharesKey(source)}
	writes := mapped(shares, func(share Entry) shareWrite { return shareWrite{share, 1, current.Resolve(share.Path)} })
	for _, name := range withdrawn {
		theirs, err := s.Shares(ctx, name)
		if err != nil {
			return err
		}
		keys = append(keys, s.keys.shares(name))
		for _, share := range theirs {
			writes = append(writes, shareWrite{Entry{Path: share.Path}, len(keys), current.Resolve(share.Path)})
		}
	}
	if err := s.PutShares(ctx, source, nil); err != nil {
		return err
	}
	slices.SortFunc(writes, func(a, b shareWrite) int { return strings.Compare(a.page, b.page) })
	for len(writes) > 0 {
		end := min(editChunk, len(writes))
		for end < len(writes) && writes[end].page == writes[end-1].page {
			end++
		}
		if err := s.writeShares(ctx, keys, writes[:end]); err != nil {
			return err
		}
		writes = writes[end:]
	}
	return nil
}

func (s *Site) writeShares(ctx context.Context, keys []string, writes []shareWrite) error {
	return s.edit(ctx, shareScript, func(rules *rules.Rules) edit {
		e := edit{keys: keys}
		for _, write := range writes {
			e.paths = append(e.paths, rules.Resolve(write.Path))
			e.args = append(e.args, write.ofImport, write.Path, string(write.Record))
		}
		return e
	})
}
