package record

import (
	"strings"
	"time"
)

// Shift adds a change to a stored record. No count goes below 0.
func (f Figures) Shift(change Figures) {
	f.Add(change, 1)
	if f[Uniques] < 0 { // or new visitors would first have to make up for it
		f[carried] -= f[Uniques]
	}
	for name, value := range f {
		if value < 0 && !mayBeNegative(name) {
			f[name] = 0
		}
	}
}

// Set gives views or a kind of reaction the owner's value.
func (f Figures) Set(name string, value int64, at time.Time) {
	f[name], f[name+setSuffix] = value, max(f[name+setSuffix], at.UnixMilli())
	f[name+poolSuffix] = min(f[name+poolSuffix], value)
}

// SetDay adds to the views what the owner has changed one day's by.
func (f Figures) SetDay(day string, delta int64, at time.Time) {
	f.Shift(Figures{Views: delta, ViewsOn(day) + setSuffix: at.UnixMilli()})
}

// ViewsOn is how SetSince names the views of one day.
func ViewsOn(day string) string { return Views + ":" + day }

// SetUniques gives the visitors the owner's value, where the HyperLogLog has counted so many.
func (f Figures) SetUniques(value, counted int64, at time.Time) {
	f.Set(Uniques, value, at)
	f[carried] = value - counted
}

// SetSiteViews gives a site's views the owner's value. The difference belongs to no page.
func (f Figures) SetSiteViews(value int64, at time.Time) {
	f[extraViews] += value - f[Views]
	f.Set(Views, value, at)
}

// Absorb takes in a page that is merged into this one. A new page is named as the old one was, unless it is a real address.
func (f Figures) Absorb(other Figures, isAddress bool) {
	inheritsNaming := f.Stored() == "" && !isAddress
	f.Add(other.Only(func(name string) bool {
		return !isNote(name) || (inheritsNaming && !strings.HasSuffix(name, setSuffix))
	}), 1)
}

// Recount sets the visitors after HyperLogLogs were merged. They are known to be at least so many.
func (f Figures) Recount(counted, atLeast int64) {
	f[carried] = max(f[carried], atLeast-counted)
	// An estimate may run a little high, but nobody believes more visitors than views.
	f[Uniques] = min(counted+f[carried], max(f[Views]+max(f[carried], 0), atLeast))
}

// IsSummed reports whether a site's figure is the sum of its pages'. Visitors are not.
func IsSummed(name string) bool { return name == Views || IsKind(name) }

// Follow keeps a site's totals in step with what its pages have gained or lost.
func (f Figures) Follow(change Figures) {
	change = change.Only(IsSummed)
	if short := -(f[Views] + change[Views]); short > 0 { // the owner had set the site below its pages
		f[extraViews] += short
	}
	f.Shift(change)
}
