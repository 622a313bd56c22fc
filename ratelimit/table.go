package ratelimit

import (
	"hash/maphash"
	"net/netip"
	"sync"
)

// A budgetTable has room for 32,768 addresses, in 1.3 MB.
const rows, slotsPerRow = 4096, 8

// budgetTable keeps the budgets of the busiest addresses in a fixed space, so a flood of new ones
// allocates nothing. An address's hash picks its row. If that is full, the address replaces the one
// whose budget is nearest to whole, since forgetting that one gives away the least.
type budgetTable struct {
	seed maphash.Seed // secret, so that nobody can aim at another's row
	rows [rows]budgetRow
}

type budgetRow struct {
	mu    sync.Mutex
	slots [slotsPerRow]slot
}

type slot struct {
	hash   uint64
	budget budget
}

func newBudgetTable() *budgetTable { return &budgetTable{seed: maphash.MakeSeed()} }

// update calls change with an address's budget, under the lock of its row.
func (t *budgetTable) update(addr netip.Addr, change func(*budget)) {
	hash := maphash.Comparable(t.seed, addr.As16())
	row := &t.rows[hash%rows]
	row.mu.Lock()
	defer row.mu.Unlock()
	change(&row.slotFor(hash).budget)
}

func (r *budgetRow) slotFor(hash uint64) *slot {
	quietest := &r.slots[0]
	for i := range r.slots {
		s := &r.slots[i]
		if s.hash == hash {
			return s
		}
		if s.budget.wholeAt() < quietest.budget.wholeAt() {
			quietest = s
		}
	}
	*quietest = slot{hash: hash}
	return quietest
}
