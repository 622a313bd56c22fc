package store

import (
	"strings"
	"sync/atomic"
	"time"

	"github.com/maypok86/otter/v2"

	"github.com/tally/tally/store/record"
)

// Fresh is how long a number is served from memory, and so how far an instance may lag behind another.
const Fresh = 4 * time.Second

const recentBytes = 4 << 20

// recentRecords holds the records that this instance lately read or wrote.
type recentRecords struct {
	records *otter.Cache[cacheKey, recentRecord]
	reading atomic.Int64 // reads whose replies are yet to be kept
}

// cacheKey names something of a site in a cache. It holds the state, so that a new state starts with nothing.
type cacheKey struct {
	state *siteState
	field string
}

// siteNumbers is what every answer tells of the site.
type siteNumbers struct {
	record record.Record
	today  Today
}

type recentRecord struct {
	record   record.Record
	today    Today // only the site's counts, and only until midnight
	midnight time.Time
	serial   int64 // how many writes the site had taken
	expires  time.Time
}

func newRecentRecords() *recentRecords {
	return &recentRecords{records: otter.Must(&otter.Options[cacheKey, recentRecord]{
		MaximumWeight: recentBytes,
		Weigher: func(key cacheKey, value recentRecord) uint32 {
			const overhead = 190
			return uint32(overhead + len(key.field) + len(value.record))
		},
	})}
}

func (r *recentRecords) get(state *siteState, now time.Time, field string) (recentRecord, bool) {
	known, ok := r.records.GetIfPresent(cacheKey{state, field})
	return known, ok && now.Before(known.expires)
}

// keep takes the reply to a call that was sent at asked. Replies can overtake
// one another, so a record never replaces one with a higher serial.
func (r *recentRecords) keep(state *siteState, asked time.Time, serial int64, site siteNumbers, paths, pages []string) {
	year, month, day := asked.Date()
	next := recentRecord{serial: serial, expires: asked.Add(Fresh), today: site.today, midnight: time.Date(year, month, day+1, 0, 0, 0, 0, asked.Location())}
	keep := func(field, text string) {
		next.record = record.Record(strings.Clone(text)) // it is a small part of a large reply
		r.records.Compute(cacheKey{state, field}, func(known recentRecord, ok bool) (recentRecord, otter.ComputeOp) {
			if ok && known.serial > next.serial && asked.Before(known.expires) {
				return known, otter.CancelOp
			}
			return next, otter.WriteOp
		})
	}
	keep(SiteEntry, string(site.record))
	// For a batch of several pages, refresh only those that are cached. If a read is in flight, cache all, so that its older reply cannot win.
	onlyKnown := len(paths) > 1 && r.reading.Load() == 0
	for i, path := range paths {
		if onlyKnown {
			if _, known := r.records.GetEntryQuietly(cacheKey{state, path}); !known {
				continue
			}
		}
		keep(strings.Clone(path), pages[i]) // a path may be a small part of a large request
	}
}
