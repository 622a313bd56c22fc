package allowance

// Outcome is what became of a write that was granted.
type Outcome int

// The outcomes.
const (
	NotSent    Outcome = iota // to Redis
	Counted                   // on a page that the site had
	AddedPage                 // counted, on a new one
	NotCounted                // as a repeat is not
	PastBound                 // one of Grant.Bounds refused it
	NoNewPage                 // its page is new, and Grant.MayAddPage was false
)

// Only an address's first few writes are traffic for the deployment, and only its first for a page.
// Otherwise some fifty addresses could raise their share without end, just by using it.
const writesThatAreTraffic = 5

// Settle gives back what a write has not used.
func (b *Book) Settle(g Grant, outcome Outcome) {
	d := b.lockToday()
	defer b.mu.Unlock()
	switch {
	case d.number != g.day:
	case outcome == Counted || outcome == AddedPage:
		d.keep(&g, outcome)
	case outcome == PastBound: // it was used before a restart, or on another instance; memory refuses the next one
		d.giveBack(&g, outcome)
		*d.used.At(g.usedBy(g.networks[0])) = g.column().times(b.times).onPage(g.Kind)
	default:
		d.giveBack(&g, outcome)
	}
}

// Reconsider gives the verdict for a write that was granted and settled, but that Redis refused.
func (b *Book) Reconsider(g Grant, outcome Outcome) Verdict {
	d := b.lockToday()
	defer b.mu.Unlock()
	if outcome == NoNewPage && !b.mayAddPage(d, &g, atMost) {
		return UsedUp
	}
	return b.refusal(d, &g)
}

func (d *day) keep(g *Grant, outcome Outcome) {
	isFresh := g.networks == nil || d.accounts.Get(g.networks[0]).writes <= writesThatAreTraffic
	if isFresh && (g.Kind == Reaction || g.Kind.addsView()) {
		d.traffic++
	}
	if (g.networks == nil || g.isFirstOnPage) && (g.Kind == Reaction || g.Kind == View) {
		*d.pageTraffic.At(g.usedByAll())++
	}
	if g.networks != nil && g.Kind == Reaction && g.Ticket != "" {
		*d.used.At(g.useOf(g.Ticket)) = 1
	}
	for _, n := range g.networks {
		if g.MayAddPage && outcome != AddedPage {
			d.accounts.At(n).newPages--
		}
	}
}

func (d *day) giveBack(g *Grant, outcome Outcome) {
	for _, n := range g.networks {
		account := d.accounts.At(n)
		account.add(g, -1)
		if outcome != NotSent {
			account.commands += uncountedWrite
		}
		if g.Kind.isBoundedOnPage() {
			used := d.used.At(g.usedBy(n))
			*used = max(0, *used-1)
		}
	}
}
