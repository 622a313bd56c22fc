package archive

import (
	"context"
	"maps"

	"github.com/tally/tally/store"
)

// maxHost is the width of the host column. The views from a longer one stay in the day's total.
const maxHost = 63

// readReferrers returns a day's rows by store.Member.
func (s *lockedSite) readReferrers(ctx context.Context, day store.Day) (map[string]dayRow, error) {
	var host, path string
	var row dayRow
	rows := map[string]dayRow{}
	return rows, s.each(ctx, append([]any{&host, &path}, row.columns()...), func() { rows[store.Member(host, path)] = row },
		"SELECT host, path, total, lost FROM tally_referrers WHERE site = ? AND day = ?", s.name, day)
}

// copyReferrers makes a day's rows those that Redis holds, host by host.
func (s *lockedSite) copyReferrers(ctx context.Context, day store.Day, held map[string]dayRow) error {
	rows, err := s.readReferrers(ctx, day)
	archived, wanted := byHost(rows), byHost(held)
	for host := range archived {
		if _, stays := wanted[host]; !stays {
			wanted[host] = nil
		}
	}
	for host, pages := range wanted {
		if err == nil && len(host) <= maxHost && !maps.Equal(pages, archived[host]) {
			_, err = mirror(ctx, s.transaction, referrersTable, []any{s.name, host, day}, pages, (*dayRow).columns)
		}
	}
	return err
}

func byHost(rows map[string]dayRow) map[string]map[string]dayRow {
	hosts := map[string]map[string]dayRow{}
	for member, row := range rows {
		host, path := store.SplitMember(member)
		if hosts[host] == nil {
			hosts[host] = map[string]dayRow{}
		}
		hosts[host][path] = row
	}
	return hosts
}
