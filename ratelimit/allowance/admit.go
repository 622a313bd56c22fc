package allowance

import "math"

// Admit sets aside what a write will use, so that writes which arrive together cannot overdraw.
func (b *Book) Admit(w Write) (Grant, Verdict) {
	g := Grant{MayAddPage: true, Write: w, networks: b.networks(w.Addr)}
	d := b.lockToday()
	defer b.mu.Unlock()
	b.watch(d, w.Addr)
	if g.day = d.number; g.networks == nil {
		return g, Granted
	}
	if w.Kind == Reaction && w.Ticket != "" && d.used.Get(g.useOf(w.Ticket)) > 0 {
		g.Kind = OwnReaction
	}
	if d.isProofStale(&g) || !b.fits(d, &g, w.Proof.ID != "") {
		return Grant{}, b.refusal(d, &g)
	}
	b.setAside(d, &g)
	return g, Granted
}

// refusal is the verdict for a write that cannot count as it is.
func (b *Book) refusal(d *day, g *Grant) Verdict {
	if b.fits(d, g, true) {
		return NeedsProof
	}
	return UsedUp
}

func (b *Book) fits(d *day, g *Grant, withProof bool) bool {
	pageTraffic := d.pageTraffic.Get(g.usedByAll())
	for _, n := range g.networks {
		account, column := d.accounts.Get(n), withoutProof
		if withProof {
			account.proofs, column = math.MaxInt32, atMost // as if it had earned every command
		}
		most := column.times(b.timesFor(n)).grown(pageTraffic, d.traffic)
		if (g.Kind != AnyView && b.commandsLeft(d, n, account) <= commandsInHand) ||
			(g.Kind.addsView() && account.views >= most.views) ||
			(g.Kind.isBoundedOnPage() && d.used.Get(g.usedBy(n)) >= most.onPage(g.Kind)) {
			return false
		}
	}
	return true
}

func (b *Book) mayAddPage(d *day, g *Grant, column figures) bool {
	for _, n := range g.networks {
		if d.accounts.Get(n).newPages >= column.times(b.timesFor(n)).grown(0, d.traffic).newPages {
			return false
		}
	}
	return true
}

func (b *Book) setAside(d *day, g *Grant) {
	g.MayAddPage = b.mayAddPage(d, g, g.column())
	for _, n := range g.networks {
		account := d.accounts.At(n)
		account.add(g, 1)
		if g.Proof.ID != "" {
			account.proofs++
			*d.used.At(g.useOf(g.Proof.ID)) = 1
		}
		if !g.Kind.isBoundedOnPage() {
			continue
		}
		used := d.used.At(g.usedBy(n))
		*used++
		g.isFirstOnPage = g.isFirstOnPage || *used == 1
		// What is within the address's share of this instance's traffic is within its share of all instances' too.
		if *used > d.pageTraffic.Get(g.usedByAll())/busyShare {
			g.Bounds = append(g.Bounds, Bound{n.name() + string(g.Kind), int(g.column().times(b.timesFor(n)).onPage(g.Kind))})
		}
	}
}

// add enters what a write is expected to use, or with a sign of -1 takes that out again.
func (a *account) add(g *Grant, sign int32) {
	a.writes += sign
	if g.Kind.addsView() {
		a.views += sign
	}
	if g.MayAddPage {
		a.newPages += sign
	}
	if g.Kind != AnyView {
		a.commands += sign * countedWrite
	}
}
