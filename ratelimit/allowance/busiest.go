package allowance

import (
	"hash/maphash"
	"net/netip"
)

// enoughWrites is how many it takes to tell a proxy from a quiet day.
const enoughWrites = 100

var seed = maphash.MakeSeed()

// busiest finds the few addresses that send the most, by the method of Misra and Gries. Its counts may be too low, but never too high.
type busiest struct {
	writes  int
	wasTold bool
	slots   [8]struct {
		hash   uint64
		writes int
	}
}

func (b *busiest) note(addr netip.Addr) {
	b.writes++
	hash, free := maphash.Comparable(seed, addr.As16()), -1
	for i := range b.slots {
		if b.slots[i].hash == hash {
			b.slots[i].writes++
			return
		} else if b.slots[i].writes == 0 {
			free = i
		}
	}
	if free >= 0 {
		b.slots[free].hash, b.slots[free].writes = hash, 1
		return
	}
	for i := range b.slots {
		b.slots[i].writes--
	}
}

func (b *busiest) sendMost() bool {
	ofFew := 0
	for _, slot := range b.slots {
		ofFew += slot.writes
	}
	return b.writes >= enoughWrites && 2*ofFew > b.writes
}

// watch notes where a write comes from.
func (b *Book) watch(d *day, addr netip.Addr) {
	if !addr.IsValid() || b.crowds.Contains(addr) {
		return
	}
	d.busiest.note(addr)
	if !d.busiest.wasTold && d.busiest.sendMost() {
		d.busiest.wasTold = true
		b.OnConcentrated()
	}
}

// IsConcentrated reports whether most of today's writes came from a few addresses that are not known crowds.
func (b *Book) IsConcentrated() bool {
	d := b.lockToday()
	defer b.mu.Unlock()
	return d.busiest.sendMost()
}
