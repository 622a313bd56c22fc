package doctor

import (
	"context"
	"slices"

	"github.com/tally/tally/internal/archive"
	"github.com/tally/tally/internal/config"
	"github.com/tally/tally/internal/phrase"
	"github.com/tally/tally/store"
)

// Alerts returns what threatens the numbers, or has harmed them. It is empty while all is well.
func Alerts(ctx context.Context, cfg *config.Config, st *store.Store) []Finding {
	var stopped []archive.Stopped
	findings := []Finding{}
	if cfg.ArchiveURL != "" {
		var err error
		if stopped, err = (&archive.Archive{URL: cfg.ArchiveURL, Store: st}).Check(ctx); err != nil {
			findings = append(findings, fault("archive", phrase.New("nothing is being archived: %v", err),
				phrase.Fixed("check that the database runs, and TALLY_ARCHIVE_URL; the archive then catches up by itself")))
		}
	}
	for _, site := range stopped {
		findings = append(findings, fault("archive", phrase.New("%v", site), phrase.Fixed(archive.Mend)))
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
	ifEmptied, ifEvicted := phrase.Fixed("run `tally restore --archive`"), phrase.Fixed("run `tally restore --archive`")
	if cfg.ArchiveURL == "" {
		ifEmptied = phrase.Fixed("run `tally restore --add BACKUP` if Redis was emptied; with no backup, this notice ends in a week")
		ifEvicted = phrase.Fixed("a backup from before has those days, and `tally restore --replace BACKUP` goes back to it")
	}
	switch alarm {
	case store.Lost:
		return fault("data", phrase.New("Redis has lost data of site %q: it was emptied, or went back to an earlier state", site), ifEmptied)
	case store.Evicted:
		return fault("data", phrase.New("Redis has lost data of site %q: it evicted rankings, though the totals are whole", site),
			phrase.New("set maxmemory-policy to noeviction; %s", ifEvicted))
	case store.Unfinished:
		return fault("data", phrase.New("a restore of site %q is running, or was interrupted", site), phrase.Fixed("run the same `tally restore` again"))
	case store.ManyPages:
		return warning("pages", phrase.New("site %q is past 80%% of the %d pages that TALLY_MAX_PAGES allows, after which a new page counts only if the site has it", site, cfg.MaxPages),
			phrase.Fixed("list invented pages with `tally prune` and delete them with `tally prune --yes`, or raise TALLY_MAX_PAGES"))
	}
	return warning("size", phrase.New("the counts of site %q are near the 100 MB that Upstash allows in one key", site),
		phrase.Fixed("drop pages with `tally delete PATTERN`, or move to another Redis with `tally export` and `tally restore`"))
}
