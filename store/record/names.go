package record

import (
	"slices"
	"strings"
)

// The figures that every page and site has. Any other name without a colon is a kind of reaction.
const (
	Views   = "views"
	Uniques = "uniques"
)

// The bookkeeping. Each name has a colon.
const (
	carried     = "uniques:carried" // visitors on top of the HyperLogLog's; below 0 if the owner has lowered the figure
	extraViews  = "views:extra"     // a site's views that belong to no page; below 0 in the same way
	namedBySlug = "named:slug"
	namedByPath = "named:path"
	poolSuffix  = ":pool" // after a kind: how many were given without a ticket
	setSuffix   = ":set"  // after a figure, or after "views:2027-01-02" for one day: when the owner last set it, in Unix milliseconds
)

const (
	// MaxCount bounds a figure that the owner sets or imports, so that sums stay below MaxStored.
	MaxCount = 1_000_000_000_000
	// MaxStored is as far as Redis's scripts, which count in floating point, are exact.
	MaxStored = 1 << 53

	latestMoment = 253402300799999 // the end of the year 9999
)

// Unranked lists the kinds of reaction that add nothing to a rank.
var Unranked = []string{"dislike", "👎"}

// IsShown reports whether readers see a figure.
func IsShown(name string) bool { return !strings.Contains(name, ":") }

// IsKind reports whether a figure is a kind of reaction.
func IsKind(name string) bool { return IsShown(name) && name != Views && name != Uniques }

// Ranks reports whether a figure is a kind of reaction that adds to a rank.
func Ranks(name string) bool { return IsKind(name) && !slices.Contains(Unranked, name) }

// IsSitesOwn reports whether a figure of a site is no sum over its pages.
func IsSitesOwn(name string) bool {
	return name == extraViews || name == Uniques || name == carried || strings.HasSuffix(name, setSuffix)
}

// IsPages reports whether a page can have a figure.
func IsPages(name string) bool { return name != extraViews }

// isNote tells the figures that do not add up: of two, the larger holds.
func isNote(name string) bool {
	return strings.HasSuffix(name, setSuffix) || name == namedBySlug || name == namedByPath
}

func mayBeNegative(name string) bool { return name == carried || name == extraViews }

// Range returns the values that a figure can have, and the kind of reaction that it is about, if any.
func Range(name string) (least, most int64, kind string) {
	if mayBeNegative(name) {
		return -MaxStored, MaxStored, ""
	} else if name == namedBySlug || name == namedByPath {
		return 0, 1, ""
	}
	most = MaxStored
	if figure, isSet := strings.CutSuffix(name, setSuffix); isSet {
		name, most = figure, latestMoment
	}
	if name == Uniques || name == Views || (most == latestMoment && strings.HasPrefix(name, Views+":")) {
		return 0, most, ""
	}
	return 0, most, strings.TrimSuffix(name, poolSuffix)
}
