package site

import (
	"errors"
	"fmt"
	"net"
	"net/url"
	"strings"

	"golang.org/x/net/idna"
)

// toASCII spells an international name as browsers send it in Origin. Like
// them, it allows underscores and hosts such as "my--blog".
var toASCII = idna.New(idna.MapForLookup(), idna.StrictDomainName(false), idna.CheckHyphens(false)).ToASCII

// ParseHosts reads a list such as "example.com,*.example.pages.dev". A host
// may be pasted as a whole address.
func ParseHosts(list string) ([]string, error) {
	var hosts []string
	for entry := range strings.FieldsFuncSeq(list, func(r rune) bool { return r == ',' || r == ' ' }) {
		address, err := parseAddress(entry)
		if err != nil {
			return nil, fmt.Errorf("host number %d is not valid; list hosts with commas, as in example.com,*.example.pages.dev", len(hosts)+1)
		}
		hosts = append(hosts, bareHost(address.Host))
	}
	return hosts, nil
}

// ParseURL reads the address of a home page. The scheme defaults to https.
func ParseURL(raw string) (*url.URL, error) {
	address, err := parseAddress(raw)
	if err != nil || isWildcard(address.Host) {
		return nil, errAddress
	}
	return address, nil
}

// ParseSites reads a list such as "docs=docs.example.com;shop=shop.example,store.example".
func ParseSites(list string) ([]*Site, error) {
	var sites []*Site
	for entry := range strings.SplitSeq(list, ";") {
		if strings.TrimSpace(entry) == "" {
			continue
		}
		name, hostList, _ := strings.Cut(entry, "=")
		hosts, err := ParseHosts(hostList)
		if err != nil || len(hosts) == 0 {
			return nil, fmt.Errorf("site number %d needs a name and valid hosts, as in docs=docs.example.com;shop=shop.example,store.example", len(sites)+1)
		}
		s, err := New(strings.TrimSpace(name), hosts, nil)
		if err != nil {
			return nil, err
		}
		sites = append(sites, s)
	}
	return sites, nil
}

// errAddress quotes nothing, since an address can hold a password.
var errAddress = errors.New("give the home page's address, with no password or wildcard, as in https://example.com/blog/")

// parseAddress reads a web address or a lone host, which may be a wildcard.
func parseAddress(raw string) (*url.URL, error) {
	if !strings.Contains(raw, "://") {
		raw = "https://" + raw
	}
	u, err := url.Parse(raw)
	if err != nil || u.User != nil || u.Scheme != "https" && u.Scheme != "http" {
		return nil, errAddress
	}
	host, err := toASCII(bareHost(u.Host))
	if err != nil || !isHost(strings.TrimPrefix(host, "*.")) {
		return nil, errAddress
	}
	address := &url.URL{Scheme: u.Scheme, Host: bracketed(host), Path: u.Path, RawPath: u.RawPath}
	if port := u.Port(); port != "" {
		address.Host = net.JoinHostPort(host, port)
	}
	if address.Path == "" {
		address.Path = "/"
	}
	return address, nil
}
