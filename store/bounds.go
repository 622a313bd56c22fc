package store

import (
	"context"
	"fmt"
	"hash/crc32"
	"slices"
	"strconv"

	"github.com/tally/tally/ratelimit/allowance"
	"github.com/tally/tally/store/lua"
)

// usedFields is how many fields of the counts hash hold what addresses have used today.
const usedFields = 1024

// Limits is what a write must stay within. The zero value has none.
type Limits struct {
	// Bounds are on its views, or on the readers who react, of that page today.
	Bounds []allowance.Bound
	// ProofID names a proof that must not have been used.
	ProofID string
	// NoNewPage refuses a page that the site does not have yet.
	NoNewPage bool
	// Vouched lets in a new page although the site is full.
	Vouched bool
}

// newPageLetter tells lua/write.lua whether a write may add a page: [y]es, [n]o, not before a look at its [t]wins,
// or even to a full site, being [v]ouched for.
func (item batchItem) newPageLetter() byte {
	switch {
	case !item.mayBeNew:
		return 't'
	case item.NoNewPage:
		return 'n'
	case item.Vouched:
		return 'v'
	}
	return 'y'
}

// boundArguments returns what lua/bounds.lua needs. Addresses are hashed with the day's salt.
func (w *batchCall) boundArguments(ctx context.Context) (lua.Named, error) {
	var bounds, fields []string
	if slices.ContainsFunc(w.items, func(item batchItem) bool { return item.Bounds != nil || item.ProofID != "" }) {
		salt, err := w.numbers.store.todaysSalt(ctx)
		if err != nil {
			return nil, err
		}
		bounds = make([]string, len(w.items))
		add := func(write int, hash string, most int, refusal byte) {
			field := "used:" + strconv.Itoa(int(crc32.ChecksumIEEE([]byte(hash))%usedFields))
			bounds[write] += fmt.Sprintf("%s %.8s %d %c;", field, hash, most, refusal)
			fields = append(fields, field)
		}
		for i, item := range w.items {
			if item.ProofID != "" {
				add(i, item.ProofID, 1, 'p')
			}
			for _, bound := range item.Bounds {
				add(i, salt.sum("used", item.name, bound.Who), bound.Most, 'b')
			}
		}
	}
	return lua.Named{"bounds": bounds, "boundFields": fields, "fieldCount": usedFields, "utcDay": string(dayOf(w.now.UTC()))}, nil
}
