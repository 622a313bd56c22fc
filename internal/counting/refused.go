package counting

import (
	"cmp"
	"slices"
	"strings"
	"sync"
	"time"
)

const maxRefusedOrigins = 20

// RefusedOrigin is a host whose pages tried to count. It is whatever the caller sent, so a page must escape it.
type RefusedOrigin struct {
	Host  string    `json:"host"` // "null" for a page that has none
	Count int       `json:"count"`
	Last  time.Time `json:"last"`
}

// refusedOrigins remembers the latest few, newest first.
type refusedOrigins struct {
	now func() time.Time

	mu     sync.Mutex
	latest []RefusedOrigin
}

func (r *refusedOrigins) note(host string) {
	const longestHost = 253
	host = cmp.Or(host[:min(len(host), longestHost)], "null")
	origin := RefusedOrigin{Host: strings.Clone(host), Count: 1, Last: r.now().UTC().Truncate(time.Second)}
	r.mu.Lock()
	defer r.mu.Unlock()
	if i := slices.IndexFunc(r.latest, func(known RefusedOrigin) bool { return known.Host == host }); i >= 0 {
		origin.Count += r.latest[i].Count
		r.latest = slices.Delete(r.latest, i, i+1)
	}
	r.latest = slices.Insert(r.latest[:min(len(r.latest), maxRefusedOrigins-1)], 0, origin)
}

// RefusedOrigins lists the hosts that this instance last refused, newest first.
func (s *Service) RefusedOrigins() []RefusedOrigin {
	s.refused.mu.Lock()
	defer s.refused.mu.Unlock()
	return append([]RefusedOrigin{}, s.refused.latest...)
}
