package dropin

import (
	"hash/maphash"
	"strings"
	"time"

	"github.com/maypok86/otter/v2"

	"github.com/tally/tally/internal/counting"
)

// readOrigins remembers from which origin each reader last read a page's hearts.
//
// Under Referrer-Policy: no-referrer, open-heart-element posts with "Origin: null", as any site could.
// But it has read the count first, and for that the browser had to name the true origin.
type readOrigins struct {
	seed    maphash.Seed
	origins *otter.Cache[uint64, string]
}

func newReadOrigins() *readOrigins {
	return &readOrigins{maphash.MakeSeed(), otter.Must(&otter.Options[uint64, string]{
		MaximumSize:      5000,
		ExpiryCalculator: otter.ExpiryWriting[uint64, string](time.Hour),
	})}
}

func (r *readOrigins) key(caller counting.Caller, page counting.PageRef) uint64 {
	return maphash.Comparable(r.seed, [...]string{caller.Addr.String(), caller.UserAgent, page.Spelling})
}

func (r *readOrigins) note(caller counting.Caller, page counting.PageRef) {
	const longestOrigin = 300
	if caller.Origin != "" && len(caller.Origin) <= longestOrigin {
		r.origins.Set(r.key(caller, page), strings.Clone(caller.Origin))
	}
}

// restore gives a caller who hides its origin the one that it read from.
func (r *readOrigins) restore(caller counting.Caller, page counting.PageRef) counting.Caller {
	if caller.Origin == "null" {
		if origin, ok := r.origins.GetIfPresent(r.key(caller, page)); ok {
			caller.Origin = origin
		}
	}
	return caller
}
