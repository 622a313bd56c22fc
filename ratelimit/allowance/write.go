package allowance

import "net/netip"

// Kind is what a write changes.
type Kind byte

// The kinds.
const (
	OwnReaction Kind = iota // a ticket takes its reaction back, or gives the page a further one
	Reaction                // by a reader who is new to the page
	Removal                 // of a reaction without a ticket, which may be anyone's
	View                    // of a page
	SiteView                // of a page that is not known
	AnyView                 // where the owner wants every call counted
)

func (k Kind) addsView() bool { return k == View || k == SiteView }

// onPage returns the figure that bounds a kind of write to one page, or 0 if none does.
func (f figures) onPage(kind Kind) int32 {
	switch kind {
	case View:
		return f.pageViews
	case Reaction, Removal:
		return f.pageReaders
	default:
		return 0
	}
}

func (k Kind) isBoundedOnPage() bool { return withoutProof.onPage(k) > 0 }

// Page is a page of a site, by a name that all its spellings and former names share.
type Page struct{ Site, Path string }

// Write is a view or a reaction that wants to count.
type Write struct {
	Addr   netip.Addr // the zero value for the owner's server
	Page   Page
	Kind   Kind
	Ticket string // of a Reaction; if that has reacted to the page today, the write is an OwnReaction
	Proof  Proof  // the zero value if there is none
}

// column is the part of the allowance that the write may draw on.
func (w Write) column() figures {
	if w.Proof.ID != "" {
		return atMost
	}
	return withoutProof
}

// Verdict says whether a write may count.
type Verdict int

// The verdicts.
const (
	Granted Verdict = iota
	NeedsProof
	UsedUp
)

// Grant is what Admit has set aside for a write. It must be settled.
type Grant struct {
	// MayAddPage is false once the address has brought all the new pages that it may.
	MayAddPage bool
	// Bounds are for Redis to check too, because a restart or another instance would not know what was used here.
	Bounds []Bound

	Write
	networks      []network // none if the address has no allowance
	day           int64
	isFirstOnPage bool
}

// Bound lets someone make so many writes to a page in a day.
type Bound struct {
	Who  string // holds an address, so it must be hashed
	Most int
}

// IsProven reports whether the write has brought a proof, and a page takes only so many of those.
func (g *Grant) IsProven() bool { return g.Proof.ID != "" && g.Kind.isBoundedOnPage() }

// usedBy names how many such writes a network has made to the page.
func (g *Grant) usedBy(n network) entry { return entry{network: n, page: g.Page, kind: g.Kind} }

// useOf names a ticket or a proof that the address has used on the page.
func (g *Grant) useOf(id string) entry { return entry{network: g.networks[0], page: g.Page, id: id} }

// usedByAll names the page's traffic of such writes.
func (g *Grant) usedByAll() entry { return entry{page: g.Page, kind: g.Kind} }
