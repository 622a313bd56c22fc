package store

import (
	"strings"
	"sync/atomic"
	"time"

	"github.com/maypok86/otter/v2"
)

// Fresh is how long a number is served from memory, and so how far an instance may lag behind another.
const Fresh = 4 * time.Second

const recentBytes = 4 << 20

// recent holds the records that this instance lately read or wrote.
type recent struct {
	records *otter.Cache[recentKey, recentRecord]
	reading atomic.Int64 // reads whose replies are yet to be kept
}

// recentKey holds the setup, so that a new setup starts with nothing.
type recentKey struct {
	setup *setup
	field string
}

type recentRecord struct {
	record  Record
	serial  int64 // how many writes the site had taken
	expires time.Time
}

func newRecent() *recent {
	return &recent{records: otter.Must(&otter.Options[recentKey, recentRecord]{
		MaximumWeight: recentBytes,
		Weigher: func(key recentKey, value recentRecord) uint32 {
			const overhead = 150
			return uint32(overhead + len(key.field) + len(value.record))
		},
	})}
}

func (r *recent) get(setup *setup, now time.Time, field string) (Record, bool) {
	known, ok := r.records.GetIfPresent(recentKey{setup, field})
	return known.record, ok && now.Before(known.expires)
}

// keep takes the reply to a call that was sent at asked. Replies can overtake
// one another, so a record never replaces one with a higher serial.
func (r *recent) keep(setup *setup, asked time.Time, serial, site string, paths, pages []string) {
	next := recentRecord{serial: number(serial), expires: asked.Add(Fresh)}
	keep := func(field, record string) {
		next.record = Record(strings.Clone(record)) // it is a small part of a large reply
		r.records.Compute(recentKey{setup, field}, func(known recentRecord, ok bool) (recentRecord, otter.ComputeOp) {
			if ok && known.serial > next.serial && asked.Before(known.expires) {
				return known, otter.CancelOp
			}
			return next, otter.WriteOp
		})
	}
	keep(fieldSite, site)
	// A crowd's writes would only churn the cache, unless a read is about to keep something older.
	onlyKnown := len(paths) > 1 && r.reading.Load() == 0
	for i, path := range paths {
		if onlyKnown {
			if _, known := r.records.GetEntryQuietly(recentKey{setup, path}); !known {
				continue
			}
		}
		keep(strings.Clone(path), pages[i]) // a path may be a small part of a large request
	}
}
