package allowance

import (
	"net/netip"
	"sync"
	"time"

	"github.com/tally/tally/internal/clientaddr"
	"github.com/tally/tally/ratelimit/table"
)

// Book keeps what each address has used today on this instance, in under 4 MB. It is safe for concurrent use.
type Book struct {
	// OnConcentrated is called once on a day when IsConcentrated comes true. It must not use the book.
	OnConcentrated func()

	times  float64
	crowds clientaddr.Ranges
	now    func() time.Time

	mu    sync.Mutex
	today day
}

// day is all that a Book forgets at midnight.
type day struct {
	number      int64
	accounts    *table.Table[network, account]
	used        *table.Table[entry, int32]
	pageTraffic *table.Table[entry, int32]
	traffic     int32 // on all pages
	busiest     busiest
}

// account is what a network has used, on all pages together.
type account struct{ writes, views, newPages, commands, proofs int32 }

// entry names a count that belongs to a page.
type entry struct {
	network network
	page    Page
	kind    Kind
	id      string
}

// NewBook returns a book whose figures are multiplied by times. With 0 no address has an allowance, and crowds never do.
func NewBook(times float64, crowds clientaddr.Ranges, now func() time.Time) *Book {
	return &Book{OnConcentrated: func() {}, times: times, crowds: crowds, now: now}
}

// Applies reports whether an address has an allowance.
func (b *Book) Applies(addr netip.Addr) bool {
	return b.times > 0 && isPublic(addr) && !b.crowds.Contains(addr)
}

// networks returns those whose allowances an address draws on.
func (b *Book) networks(addr netip.Addr) []network {
	if !b.Applies(addr) {
		return nil
	}
	return networksOf(addr)
}

func (b *Book) timesFor(n network) float64 {
	if n.isWide {
		return b.times * wideTimes
	}
	return b.times
}

// lockToday locks mu, and starts afresh if the day is a new one.
func (b *Book) lockToday() *day {
	number := b.now().Unix() / secondsPerDay
	b.mu.Lock()
	if number > b.today.number {
		count := func(n *int32) int64 { return int64(*n) }
		b.today = day{
			number:      number,
			accounts:    table.New[network](1<<15, func(a *account) int64 { return int64(a.commands + a.writes) }),
			used:        table.New[entry](1<<17, count),
			pageTraffic: table.New[entry](1<<15, count),
		}
	}
	return &b.today
}

const secondsPerDay = 24 * 60 * 60

// UntilTomorrow is how long it takes until every allowance is whole again.
func (b *Book) UntilTomorrow() time.Duration {
	return time.Duration(secondsPerDay-b.now().Unix()%secondsPerDay) * time.Second
}
