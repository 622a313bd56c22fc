package allowance

import (
	"net/netip"
	"sync"
	"time"

	"github.com/tally/tally/internal/clientaddr"
	"github.com/tally/tally/ratelimit/table"
)

// Book keeps what each address has spent today on this instance, in under 4 MB. It is safe for concurrent use.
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
	number   int64
	accounts *table.Table[network, account]
	spent    *table.Table[entry, int32]
	pages    *table.Table[Page, int32] // the traffic of each
	traffic  int32                     // the views and readers that have counted
	busiest  busiest
}

// account is what a network has spent, on all pages together.
type account struct{ views, newPages, commands, proofs int32 }

// Page is a page of a site, by the name that it has after any merge.
type Page struct{ Site, Path string }

// entry names what a network has spent on a page. With an id, it names a ticket or a proof that has been used there.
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

// open locks the book, and turns to a new page at midnight.
func (b *Book) open() *day {
	number := b.now().Unix() / secondsPerDay
	b.mu.Lock()
	if number > b.today.number {
		count := func(n *int32) int64 { return int64(*n) }
		b.today = day{
			number:   number,
			accounts: table.New[network](1<<15, func(a *account) int64 { return int64(a.commands) }),
			spent:    table.New[entry](1<<17, count),
			pages:    table.New[Page](1<<15, count),
		}
	}
	return &b.today
}

const secondsPerDay = 24 * 60 * 60

// UntilTomorrow is how long it takes until every allowance is whole again.
func (b *Book) UntilTomorrow() time.Duration {
	return time.Duration(secondsPerDay-b.now().Unix()%secondsPerDay) * time.Second
}
