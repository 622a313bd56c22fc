// Package backup writes a store's sites to a file and brings them back.
// docs/backups.md describes the format.
package backup

import (
	"encoding/json"
	"fmt"
	"hash"
	"time"

	"github.com/tally/tally/store"
	"github.com/tally/tally/store/record"
)

// version is the newest format that this release reads, and the one that it writes.
const version = 2

// chunk is how many lines' worth is fetched or stored at a time.
const chunk = 1000

// A line is one JSON object. Exactly one field of the first group is set, and says what the line is.
type line struct {
	Tally  int       `json:"tally,omitzero"`
	Site   string    `json:"site,omitzero"`
	Page   string    `json:"page,omitzero"`
	Ticket string    `json:"ticket,omitzero"`
	Day    store.Day `json:"day,omitzero"`
	Ranked string    `json:"ranked,omitzero"` // a page of the day above
	Import string    `json:"import,omitzero"`
	Share  string    `json:"share,omitzero"` // a page of the import above
	End    bool      `json:"end,omitzero"`

	Secret    string          `json:"secret,omitzero"`
	Origins   []string        `json:"origins,omitempty"`
	Syncs     int64           `json:"syncs,omitzero"` // how many the archive had made of the site
	Overrides json.RawMessage `json:"rules,omitzero"`
	Path      string          `json:"path,omitzero"`
	From      string          `json:"from,omitzero"` // a referring host
	Metric    store.Metric    `json:"metric,omitzero"`
	Count     int64           `json:"count,omitzero"`
	Format    string          `json:"format,omitzero"`
	At        time.Time       `json:"at,omitzero"`
	Figures   record.Figures  `json:"figures,omitempty"`
	Title     store.Title     `json:"title,omitzero"`
	Visitors  []byte          `json:"visitors,omitzero"` // a HyperLogLog
	Checksum  string          `json:"crc32,omitzero"`

	text []byte // as read; good until the next line is
}

type lineKind int

const (
	unknownLine lineKind = iota
	firstLine
	siteLine
	pageLine
	ticketLine
	dayLine
	rankedLine
	importLine
	shareLine
	lastLine
)

func (l *line) kind() lineKind {
	found := unknownLine
	for k, is := range [...]bool{
		firstLine: l.Tally != 0, siteLine: l.Site != "", pageLine: l.Page != "", ticketLine: l.Ticket != "",
		dayLine: l.Day != "", rankedLine: l.Ranked != "", importLine: l.Import != "", shareLine: l.Share != "",
		lastLine: l.End,
	} {
		if is && found != unknownLine {
			return unknownLine
		} else if is {
			found = lineKind(k)
		}
	}
	return found
}

// dropSketch leaves out the visitors' HyperLogLog, and keeps their number as a base that new ones add to.
func (l *line) dropSketch() {
	l.Visitors = nil
	l.Figures.WithoutSketch()
}

func checksumOf(lines hash.Hash32) string { return fmt.Sprintf("%08x", lines.Sum32()) }
