package archive

import (
	"context"
	"fmt"

	"github.com/tally/tally/store"
)

// version1 is what that version knew of a site. It marked Redis with a number alone,
// and went on copying after a loss: each figure is what Redis held plus a lost part.
type version1 struct {
	isOwn, hasLoss bool
	isExact        bool // the lost parts are just what this Redis lacks
}

// unknownOrigin stands for a site's earlier secrets, of which version 1 kept no trace.
const unknownOrigin = "unknown"

func (s *lockedSite) readVersion1(ctx context.Context) error {
	var v version1
	var origin string
	var isUnsettled bool // it had seen a loss, and not yet what Redis still has
	last := &s.last
	err := s.scan(ctx, []any{&origin, &last.Syncs, &last.Edits, &isUnsettled, &v.hasLoss},
		`SELECT secret_hash, marker, edits, absorb, COALESCE(lost, '') <> '' OR COALESCE(lost_rules, '') NOT IN ('', '{}')
			OR EXISTS (SELECT 1 FROM tally_pages p WHERE p.site = s.site AND p.lost <> '')
			OR EXISTS (SELECT 1 FROM tally_page_days d WHERE d.site = s.site AND d.lost <> 0)
		FROM tally_sites s WHERE site = ?`, s.name)
	if origin != "" || v.hasLoss {
		last.Token, last.Origins = fmt.Sprintf("v1-%d-%.16s", last.Syncs, origin), []string{origin, unknownOrigin}
		v.isOwn = s.held.Mark.Syncs >= last.Syncs && store.Origin(s.held.Secret) == origin
		v.isExact, s.version1 = v.isOwn && !isUnsettled && s.held.LastRestore.ID == "" && !s.held.HasImported, &v
	}
	return err
}

// mayHaveVersion1Counts is true for a Redis that was archived by version 1, or has had numbers brought in.
func (s *lockedSite) mayHaveVersion1Counts() bool {
	mark := s.held.Mark
	return (mark.Syncs > 0 && mark.Token+mark.Previous == "") || len(s.held.Restored) > 0 || (s.version1 != nil && s.held.HasImported)
}
