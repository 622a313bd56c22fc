package titles

import (
	"sync/atomic"
	"time"

	"golang.org/x/time/rate"

	"github.com/tally/tally/store"
)

// waryAfter is how many misses it takes to suspect that pages are being invented.
const waryAfter = 6

// budget bounds the reads that a stranger can cause by inventing pages.
// A miss is a read that finds no title. It takes a request for each of the four endings.
type budget struct {
	firstReads  *rate.Limiter // for a site that has a titled page at endless addresses, such as in any letter case
	firstMisses *rate.Limiter
	laterMisses *rate.Limiter // apart, so that old posts that are gone do not keep a new one from being read
	hasAnswered atomic.Bool   // the site has given a title, or a reason to leave a page out
}

func newBudget() *budget {
	return &budget{firstReads: hourly(200, 1000), firstMisses: hourly(15, 37), laterMisses: hourly(15, 15)}
}

func hourly(perHour, atOnce int) *rate.Limiter {
	return rate.NewLimiter(rate.Every(time.Hour/time.Duration(perHour)), atOnce)
}

// MayRead reports whether the budget allows a page to be read now. It always does
// for a page that has a title, and for the first read of one that the site's index names.
func (r *Reader) MayRead(name string, known store.Title) bool {
	switch {
	case known.Text != "":
		return true
	case !known.Due.IsZero():
		return r.budget.laterMisses.TokensAt(r.now()) >= 1
	}
	return !r.IsSpent() || r.index.names(name)
}

// charge follows a read, whose cost depends on what it found. Reads that ran together may leave a debt.
func (r *Reader) charge(name string, known, found store.Title) {
	if found.Text != "" || (found.Unlisted != "" && found.Unlisted != unlistedAsList) { // a list is known by its name alone
		r.budget.hasAnswered.Store(true)
	}
	isMiss := found.Text == ""
	switch {
	case !known.Due.IsZero() && isMiss:
		r.budget.laterMisses.ReserveN(r.now(), 1)
	case !known.Due.IsZero() || r.index.names(name):
	case isMiss:
		r.budget.firstMisses.ReserveN(r.now(), 1)
	default:
		r.budget.firstReads.ReserveN(r.now(), 1)
	}
}

// IsSpent reports whether new pages must wait, unless the site's index names them.
func (r *Reader) IsSpent() bool {
	return min(r.budget.firstReads.TokensAt(r.now()), r.budget.firstMisses.TokensAt(r.now())) < 1
}

// IsWary reports whether several new pages have lately been misses.
func (r *Reader) IsWary() bool {
	misses := r.budget.firstMisses
	return float64(misses.Burst())-misses.TokensAt(r.now()) > waryAfter-1
}

// IsMute reports whether no read has told one page from another, as with a single-page app or behind a firewall.
func (r *Reader) IsMute() bool { return !r.budget.hasAnswered.Load() }
