package site

import "fmt"

// Set holds every site of a service. It is safe for concurrent use.
type Set struct {
	sites []*Site // the default site first
}

// NewSet checks that no two sites have the same name or host.
func NewSet(defaultSite *Site, others ...*Site) (*Set, error) {
	set := new(Set)
	owners := make(map[string]*Site)
	for _, s := range append([]*Site{defaultSite}, others...) {
		if _, taken := set.Named(s.Name); taken {
			return nil, fmt.Errorf("the name %q is taken; give each site its own", s.Name)
		}
		for _, host := range s.Hosts {
			if owner, taken := owners[withoutWWW(host)]; taken && owner != s {
				return nil, fmt.Errorf("%s belongs to both %q and %q; keep it in one site", host, owner.Name, s.Name)
			}
			owners[withoutWWW(host)] = s
		}
		set.sites = append(set.sites, s)
	}
	return set, nil
}

// Default returns the default site, which may have no hosts.
func (s *Set) Default() *Site { return s.sites[0] }

// All returns every site, the default one first. The caller must not change the slice.
func (s *Set) All() []*Site { return s.sites }

// Names lists the sites' names, the default one first.
func (s *Set) Names() (names []string) {
	for _, site := range s.sites {
		names = append(names, site.Name)
	}
	return names
}

// Named finds a site by its name.
func (s *Set) Named(name string) (*Site, bool) {
	for _, site := range s.sites {
		if site.Name == name {
			return site, true
		}
	}
	return nil, false
}

// ForHost finds a host's site. An exact host beats a wildcard, and a narrow
// wildcard beats a wide one.
func (s *Set) ForHost(host string) (*Site, bool) {
	host = bareHost(host)
	var found *Site
	best := noMatch
	for _, site := range s.sites {
		if fit := site.match(host); fit > best {
			found, best = site, fit
		}
	}
	return found, found != nil
}
