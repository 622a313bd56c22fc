package allowance

// Outcome is what became of a write that was granted.
type Outcome int

// The outcomes.
const (
	NotSent    Outcome = iota // to Redis
	Counted                   // on a page that the site had
	AddedPage                 // counted, on a new one
	NotCounted                // as a repeat is not
	PastBound                 // one of Grant.Stored refused it
	NoNewPage                 // its page is new, and Grant.MayAddPage was false
)

// Settle gives back what a write has not spent. For one that Redis refused, it says whether a proof would help.
func (b *Book) Settle(g Grant, outcome Outcome) Verdict {
	d := b.open()
	defer b.mu.Unlock()
	if d.number != g.day {
		return NeedsProof
	}
	if outcome == Counted || outcome == AddedPage {
		d.keep(&g, outcome)
		return Granted
	}
	d.giveBack(&g, outcome)
	switch {
	case outcome == PastBound: // it was spent before a restart, or on another instance; memory refuses the next one
		*d.spent.At(g.onPage(g.networks[0])) = g.allowed().times(b.times).onPage(g.write.Kind)
	case outcome == NoNewPage && !b.mayAddPage(d, &g, atMost):
		return Spent
	}
	return b.verdictPastTheFirst(d, &g)
}

func (d *day) keep(g *Grant, outcome Outcome) {
	w := g.write
	if w.Kind != Other && w.Kind != AnyView {
		d.traffic++
		*d.pages.At(w.Page)++
	}
	if w.Kind == Reaction && w.Ticket != "" && g.networks != nil {
		*d.spent.At(g.mark(w.Ticket)) = 1
	}
	for _, n := range g.networks {
		if g.MayAddPage && outcome != AddedPage {
			d.accounts.At(n).newPages--
		}
	}
}

func (d *day) giveBack(g *Grant, outcome Outcome) {
	for _, n := range g.networks {
		spent := d.accounts.At(n)
		if g.change(spent, -1); outcome != NotSent {
			spent.commands += uncountedWrite
		}
		if withoutProof.onPage(g.write.Kind) > 0 {
			onPage := d.spent.At(g.onPage(n))
			*onPage = max(0, *onPage-1)
		}
	}
}
