package allowance

import "net/netip"

// Kind is what a write adds.
type Kind byte

// The kinds.
const (
	Other    Kind = iota // it costs only commands, as taking a reaction back does
	View                 // of a page
	SiteView             // of a page that is not known
	Reaction             // one that is given
	AnyView              // where the owner wants every call counted; only a new page is bounded
)

// Write is a view or a reaction that wants to count.
type Write struct {
	Addr   netip.Addr // the zero value for the owner's server
	Page   Page
	Kind   Kind
	Ticket string // of a reaction; one that has been used on the page today is no new reader
	Proof  Proof  // the zero value if there is none
}

// Verdict says whether a write may count.
type Verdict int

// The verdicts.
const (
	Granted Verdict = iota
	NeedsProof
	Spent
)

// Grant is what Admit has set aside for a write. It must be settled.
type Grant struct {
	// MayAddPage is false once the address has brought all the new pages that it may.
	MayAddPage bool
	// Stored lists the bounds that Redis must check too, because a restart or another instance would not know of them.
	Stored []Bound

	write    Write
	networks []network
	day      int64
}

// Bound lets someone make so many writes of one kind to a page in a day.
type Bound struct {
	Who  string // holds an address, so it must be hashed
	Most int
}

// Admit sets aside what a write will spend, so that writes which arrive together cannot overdraw.
func (b *Book) Admit(w Write) (Grant, Verdict) {
	networks := b.networks(w.Addr)
	d := b.open()
	defer b.mu.Unlock()
	if w.Addr.IsValid() && !b.crowds.Contains(w.Addr) {
		if d.busiest.note(w.Addr); !d.busiest.wasTold && d.busiest.sendMost() {
			d.busiest.wasTold = true
			b.OnConcentrated()
		}
	}
	g := Grant{MayAddPage: true, write: w, networks: networks, day: d.number}
	if networks == nil {
		return g, Granted
	}
	if w.Kind == Reaction && w.Ticket != "" && d.spent.Get(g.mark(w.Ticket)) > 0 {
		g.write.Kind = Other
	}
	allowed := g.allowed()
	if w.Proof.isStale(d, &g) || !b.fits(d, &g, allowed) {
		return Grant{}, b.verdictPastTheFirst(d, &g)
	}
	b.setAside(d, &g, allowed)
	return g, Granted
}

func (g *Grant) allowed() figures {
	if g.write.Proof.ID != "" {
		return atMost
	}
	return withoutProof
}

func (b *Book) verdictPastTheFirst(d *day, g *Grant) Verdict {
	if b.fits(d, g, atMost) {
		return NeedsProof
	}
	return Spent
}

func (g *Grant) onPage(n network) entry {
	return entry{network: n, page: g.write.Page, kind: g.write.Kind}
}

func (g *Grant) mark(id string) entry {
	return entry{network: g.networks[0], page: g.write.Page, id: id}
}

// onPage returns the figure that bounds a kind of write to one page, or 0 if there is none.
func (f figures) onPage(kind Kind) int32 {
	switch kind {
	case View:
		return f.pageViews
	case Reaction:
		return f.pageReaders
	default:
		return 0
	}
}

func (k Kind) addsView() bool { return k == View || k == SiteView }

func (b *Book) fits(d *day, g *Grant, allowed figures) bool {
	kind := g.write.Kind
	for _, n := range g.networks {
		most, spent := allowed.times(b.timesFor(n)).grown(d.pages.Get(g.write.Page), d.traffic), d.accounts.Get(n)
		if most.commands -= commandsInHand; allowed == withoutProof {
			most.commands = b.commandsOf(d, n, spent.proofs)
		}
		if (kind != AnyView && spent.commands >= most.commands) ||
			(kind.addsView() && spent.views >= most.views) ||
			(most.onPage(kind) > 0 && d.spent.Get(g.onPage(n)) >= most.onPage(kind)) {
			return false
		}
	}
	return true
}

func (b *Book) setAside(d *day, g *Grant, allowed figures) {
	g.MayAddPage = b.mayAddPage(d, g, allowed)
	for _, n := range g.networks {
		g.change(d.accounts.At(n), 1)
		most := allowed.times(b.timesFor(n)).onPage(g.write.Kind)
		if most == 0 {
			continue
		}
		spent := d.spent.At(g.onPage(n))
		// What is within the address's share of this instance's traffic is within its share of all instances' too.
		if *spent++; *spent > d.pages.Get(g.write.Page)/busyShare {
			g.Stored = append(g.Stored, Bound{n.name(), int(most)})
		}
	}
	if id := g.write.Proof.ID; id != "" {
		*d.spent.At(g.mark(id)) = 1
		for _, n := range g.networks {
			d.accounts.At(n).proofs++
		}
	}
}

func (b *Book) mayAddPage(d *day, g *Grant, allowed figures) bool {
	for _, n := range g.networks {
		if d.accounts.Get(n).newPages >= allowed.times(b.timesFor(n)).grown(0, d.traffic).newPages {
			return false
		}
	}
	return true
}

// change adds to an account what the write is expected to spend, or with a sign of -1 gives that back.
func (g *Grant) change(spent *account, sign int32) {
	if g.write.Kind.addsView() {
		spent.views += sign
	}
	if g.MayAddPage {
		spent.newPages += sign
	}
	if g.write.Kind != AnyView {
		spent.commands += sign * countedWrite
	}
}
