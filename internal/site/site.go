// Package site tells which site a host belongs to. Each site has its own counts.
package site

import (
	"fmt"
	"math"
	"net/url"
	"slices"
	"strings"

	"github.com/tally/tally/internal/page"
)

// DefaultName is the name of the site that a request means unless it shows otherwise.
const DefaultName = "default"

// Site is a group of hosts whose views are counted together.
type Site struct {
	Name  string
	Hosts []string // in lower-case ASCII; "*.example.com" is any subdomain
	URL   *url.URL // the home page; nil if unknown
	Home  string   // the home page's name, such as "/" or "/blog/"

	ListsHosts bool // if not, Hosts has at most the home page's
}

// New makes a site from the results of ParseHosts and ParseURL. The home page's
// host always belongs to it. With a nil home, that is the root of the first
// host that is not a wildcard.
func New(name string, hosts []string, home *url.URL) (*Site, error) {
	if name == "" || len(name) > 32 || strings.Trim(name, "abcdefghijklmnopqrstuvwxyz0123456789_-") != "" {
		return nil, fmt.Errorf("%.40q is not a site name; use 1 to 32 of a-z, 0-9, - and _", name)
	}
	s := &Site{Name: name, Hosts: slices.Clone(hosts), URL: home, Home: "/", ListsHosts: len(hosts) > 0}
	if home == nil {
		if i := slices.IndexFunc(hosts, func(host string) bool { return !isWildcard(host) }); i >= 0 {
			s.URL = &url.URL{Scheme: "https", Host: bracketed(hosts[i]), Path: "/"}
		}
		return s, nil
	}
	if host := bareHost(home.Host); s.match(host) != exactMatch {
		s.Hosts = append(s.Hosts, host)
	}
	var err error
	if s.Home, err = new(page.Namer).FromPath("/" + home.EscapedPath()); err != nil {
		return nil, err
	}
	return s, nil
}

// IsHome reports whether a page is the home page, or the root above it.
func (s *Site) IsHome(page string) bool { return page == "/" || page == s.Home }

// Has reports whether host is one of the site's. Letter case, a port, a
// trailing dot and a leading "www." make no difference.
func (s *Site) Has(host string) bool {
	return s.match(bareHost(host)) != noMatch
}

const (
	noMatch    = 0
	exactMatch = math.MaxInt
)

// match rates how closely a bare host fits. A wildcard rates by its length, so
// the narrower of two wins.
func (s *Site) match(host string) int {
	best := noMatch
	for _, own := range s.Hosts {
		switch {
		case isWildcard(own):
			if strings.HasSuffix(host, own[len("*"):]) {
				best = max(best, len(own))
			}
		case withoutWWW(own) == withoutWWW(host):
			return exactMatch
		}
	}
	return best
}
