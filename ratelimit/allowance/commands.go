package allowance

import "net/netip"

const (
	// A write shares its commands with others in a batch, so it is charged what a lone one can take.
	countedWrite, uncountedWrite = 8, 3
	// commandsInHand covers a read that is under way, whose cost is known only afterwards.
	commandsInHand = 100
)

// commandsOf is how many commands a network may have spent before it needs another proof.
func (b *Book) commandsOf(d *day, n network, proofs int32) int32 {
	first, most := withoutProof.times(b.timesFor(n)).grown(0, d.traffic), atMost.times(b.timesFor(n)).grown(0, d.traffic)
	return min(first.commands+proofs*commandsPerProof, most.commands) - commandsInHand
}

// HasCommands reports whether an address may cause a read of Redis.
func (b *Book) HasCommands(addr netip.Addr) bool {
	d := b.open()
	defer b.mu.Unlock()
	for _, n := range b.networks(addr) {
		if spent := d.accounts.Get(n); spent.commands >= b.commandsOf(d, n, spent.proofs) {
			return false
		}
	}
	return true
}

// Charge adds to the commands that an address has caused.
func (b *Book) Charge(addr netip.Addr, commands int64) {
	d := b.open()
	defer b.mu.Unlock()
	for _, n := range b.networks(addr) {
		d.accounts.At(n).commands += int32(commands)
	}
}
