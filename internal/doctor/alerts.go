package doctor

import (
	"context"
	"fmt"
	"slices"

	"github.com/tally/tally/internal/archive"
	"github.com/tally/tally/internal/config"
	"github.com/tally/tally/store"
)

// Alerts returns what threatens the numbers, or has harmed them. It is empty while all is well.
func Alerts(ctx context.Context, cfg *config.Config, st *store.Store) []Finding {
	var stopped []archive.Stopped
	findings := []Finding{}
	if cfg.ArchiveURL != "" {
		var err error
		if stopped, err = (&archive.Archive{URL: cfg.ArchiveURL, Store: st}).Check(ctx); err != nil {
			findings = append(findings, fault("archive", "nothing is being archived: "+err.Error(),
				"check that the database runs, and TALLY_ARCHIVE_URL; the archive then catches up by itself"))
		}
	}
	for _, site := range stopped {
		findings = append(findings, fault("archive", site.Error(), archive.Mend))
	}
	for _, site := range cfg.Sites.All() {
		alarms, err := st.Site(site.Name).Alarms(ctx)
		if err != nil {
			return append(findings, failure("data", err))
		}
		for _, alarm := range alarms {
			if alarm != store.Lost || !slices.Contains(stopped, archive.Stopped{Site: site.Name}) {
				findings = append(findings, OfAlarm(cfg, site.Name, alarm))
			}
		}
	}
	return findings
}

// OfAlarm puts an alarm about a site into words.
func OfAlarm(cfg *config.Config, site string, alarm store.Alarm) Finding {
	say := func(format string, args ...any) string { return fmt.Sprintf(format, append([]any{site}, args...)...) }
	ifEmptied, ifEvicted := "run `tally restore --archive`", "run `tally restore --archive`"
	if cfg.ArchiveURL == "" {
		ifEmptied = "run `tally restore --add BACKUP` if Redis was emptied; with no backup, this notice ends in a week"
		ifEvicted = "a backup from before has those days, and `tally restore --replace BACKUP` goes back to it"
	}
	switch alarm {
	case store.Lost:
		return fault("data", say("Redis has lost data of site %q: it was emptied, or went back to an earlier state"), ifEmptied)
	case store.Evicted:
		return fault("data", say("Redis has lost data of site %q: it evicted rankings, though the totals are whole"),
			"set maxmemory-policy to noeviction; "+ifEvicted)
	case store.Unfinished:
		return fault("data", say("a restore of site %q is running, or was interrupted"), "run the same `tally restore` again")
	case store.ManyPages:
		return warning("pages", say("site %q is past 80%% of the %d pages that TALLY_MAX_PAGES allows, after which a new page counts only if the site has it", cfg.MaxPages),
			"list invented pages with `tally prune` and delete them with `tally prune --yes`, or raise TALLY_MAX_PAGES")
	}
	return warning("size", say("the counts of site %q are near the 100 MB that Upstash allows in one key"),
		"drop pages with `tally delete PATTERN`, or move to another Redis with `tally export` and `tally restore`")
}
