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
		findings = append(findings, fault("archive", phrase.New("%v", site), archive.Mend).mendedFrom(Archive))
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
	source, ifEmptied, ifEvicted := Archive, archive.HowToRestore, archive.HowToRestore
	if cfg.ArchiveURL == "" {
		source = Backup
		ifEmptied = phrase.New("%s if Redis was emptied; with no backup, this notice ends in a week",
			phrase.Fixed("restore a backup and choose “Add”").OnTerminal("run `tally restore --add BACKUP`"))
		ifEvicted = phrase.New("a backup from before has those days, and %s goes back to it",
			phrase.Fixed("restoring it with “Replace”").OnTerminal("`tally restore --replace BACKUP`"))
	}
	switch alarm {
	case store.Lost:
		return fault("data", phrase.New("Redis has lost data of site %q: it was emptied, or went back to an earlier state", site), ifEmptied).mendedFrom(source)
	case store.Evicted:
		return fault("data", phrase.New("Redis has lost data of site %q: it evicted rankings, though the totals are whole", site),
			phrase.New("set maxmemory-policy to noeviction; %s", ifEvicted)).mendedFrom(source)
	case store.Unfinished:
		return fault("data", phrase.New("a restore of site %q is running, or was interrupted", site),
			phrase.Fixed("begin the same restore again, under Manage").OnTerminal("run the same `tally restore` again"))
	case store.ManyPages:
		return warning("pages", phrase.New("site %q is past 80%% of the %d pages that TALLY_MAX_PAGES allows, after which a new page counts only if the site has it", site, cfg.MaxPages),
			phrase.New("%s, or raise TALLY_MAX_PAGES",
				phrase.Fixed("choose “Find invented pages…” under Manage").OnTerminal("list invented pages with `tally prune` and delete them with `tally prune --yes`")))
	}
	return warning("size", phrase.New("the counts of site %q are near the 100 MB that Upstash allows in one key", site),
		phrase.Fixed("delete pages under Manage, or download a backup and restore it to another Redis").
			OnTerminal("drop pages with `tally delete PATTERN`, or move to another Redis with `tally export` and `tally restore`"))
}
