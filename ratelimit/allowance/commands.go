package allowance

import "net/netip"

const (
	// A write shares its commands with others in a batch, so it is charged what a lone one can take.
	countedWrite, uncountedWrite = 8, 3
	// commandsInHand covers a read that is under way, whose cost is known only afterwards.
	commandsInHand = 100
)

// commandsLeft is how many a network may still cause before it needs another proof.
func (b *Book) commandsLeft(d *day, n network, a account) int32 {
	first, most := withoutProof.times(b.timesFor(n)).grown(0, d.traffic), atMost.times(b.timesFor(n)).grown(0, d.traffic)
	return int32(min(int64(first.commands)+int64(a.proofs)*commandsPerProof, int64(most.commands))) - a.commands
}

// MayRead reports whether an address may cause a read of Redis.
func (b *Book) MayRead(addr netip.Addr) bool { return b.hasMoreThan(addr, commandsInHand) }

// MayReadForChallenge is true a little longer, since only a challenge can bring the address more commands.
func (b *Book) MayReadForChallenge(addr netip.Addr) bool {
	return b.hasMoreThan(addr, commandsInHand/2)
}

func (b *Book) hasMoreThan(addr netip.Addr, commands int32) bool {
	d := b.lockToday()
	defer b.mu.Unlock()
	for _, n := range b.networks(addr) {
		if b.commandsLeft(d, n, d.accounts.Get(n)) <= commands {
			return false
		}
	}
	return true
}

// Charge adds to the commands that an address has caused.
func (b *Book) Charge(addr netip.Addr, commands int64) {
	d := b.lockToday()
	defer b.mu.Unlock()
	for _, n := range b.networks(addr) {
		d.accounts.At(n).commands += int32(commands)
	}
}
