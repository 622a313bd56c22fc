package clientaddr

import (
	"fmt"
	"net/netip"
	"slices"
	"strings"
	"unicode"
)

// cloudflare holds the ranges published at https://www.cloudflare.com/ips/.
const cloudflare = `
	103.21.244.0/22 103.22.200.0/22 103.31.4.0/22 104.16.0.0/13 104.24.0.0/14
	108.162.192.0/18 131.0.72.0/22 141.101.64.0/18 162.158.0.0/15 172.64.0.0/13
	173.245.48.0/20 188.114.96.0/20 190.93.240.0/20 197.234.240.0/22 198.41.128.0/17
	2400:cb00::/32 2405:8100::/32 2405:b500::/32 2606:4700::/32 2803:f800::/32
	2a06:98c0::/29 2c0f:f248::/32
`

// Ranges is a set of addresses.
type Ranges []netip.Prefix

// UnmarshalText reads addresses, CIDR ranges and the word "cloudflare", with
// commas or spaces between them.
func (r *Ranges) UnmarshalText(text []byte) error {
	list := strings.ReplaceAll(strings.ToLower(string(text)), "cloudflare", cloudflare)
	var ranges Ranges
	for entry := range strings.FieldsFuncSeq(list, func(r rune) bool { return r == ',' || unicode.IsSpace(r) }) {
		prefix, err := parseRange(entry)
		if err != nil {
			return fmt.Errorf("%.50q is not an address or a range; write a list such as 203.0.113.7,10.0.0.0/8,cloudflare", entry)
		}
		ranges = append(ranges, prefix)
	}
	*r = ranges
	return nil
}

func parseRange(entry string) (netip.Prefix, error) {
	if addr, err := netip.ParseAddr(entry); err == nil {
		addr = plain(addr)
		return addr.Prefix(addr.BitLen())
	}
	prefix, err := netip.ParsePrefix(entry)
	if prefix = prefix.Masked(); prefix.Addr().Is4In6() {
		const mappingBits = 96
		return prefix.Addr().Unmap().Prefix(prefix.Bits() - mappingBits)
	}
	return prefix, err
}

// Contains reports whether addr is in any of the ranges.
func (r Ranges) Contains(addr netip.Addr) bool {
	addr = plain(addr)
	return slices.ContainsFunc(r, func(prefix netip.Prefix) bool { return prefix.Contains(addr) })
}

// plain gives the one spelling of an address: no zone, and IPv4 as IPv4.
func plain(addr netip.Addr) netip.Addr {
	return addr.Unmap().WithZone("")
}
