// Package referrer turns the address of the page that sent a reader into the host that the owner sees.
package referrer

import (
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/net/idna"

	"github.com/tally/tally/internal/site"
)

// maxSpelling is the most bytes of a host as it is sent. One in Chinese is longer than its ASCII form.
const maxSpelling = 1024

// privateEndings end names that exist only on the reader's machine or network, such as anns-laptop.local.
var privateEndings = []string{"localhost", "localdomain", "local", "lan", "home", "corp", "internal", "arpa"}

// Tidy returns the host to count for an address or a bare host: a lower-case ASCII name with a dot in it,
// of at most 253 bytes. It returns "" for one of the site's own hosts, an IP address, a private name and junk.
func Tidy(address string, own *site.Site) string {
	if address == "" {
		return ""
	}
	host := site.TidyHost(toASCII(hostIn(address)))
	if !isPublicName(host) || spellsAddress(host) || own.Has(host) {
		return ""
	}
	if host = joined(host); own.Has(host) {
		return ""
	}
	return host
}

// hostIn returns the host and port of an address, as they are spelled there.
func hostIn(address string) string {
	address = strings.TrimSpace(address)
	scheme, rest, hasScheme := strings.Cut(address, "//")
	if !hasScheme || strings.ContainsAny(scheme, "/?#") {
		return beforePath(address)
	}
	switch strings.ToLower(scheme) {
	case "https:", "http:", "android-app:", "":
		authority := beforePath(rest)
		return authority[strings.LastIndexByte(authority, '@')+1:]
	}
	return ""
}

func beforePath(address string) string {
	if end := strings.IndexAny(address, `/\?#`); end >= 0 {
		return address[:end]
	}
	return address
}

// toASCII spells an international name as browsers do, so that its two spellings are one host.
func toASCII(host string) string {
	if len(host) > maxSpelling {
		return ""
	}
	if !strings.ContainsFunc(host, func(c rune) bool { return c >= utf8.RuneSelf }) {
		return host
	}
	name, _, _ := strings.Cut(host, ":")
	name, err := idna.Lookup.ToASCII(name)
	if err != nil {
		return ""
	}
	return name
}

// isPublicName wants two labels or more, the last of which starts with a letter. No IP address has that.
func isPublicName(host string) bool {
	dot := strings.LastIndexByte(host, '.')
	if dot < 0 || host[0] == '-' || strings.Contains(host, "..") || strings.Contains(host, ".-") {
		return false
	}
	ending := host[dot+1:]
	return len(ending) >= 2 && ending[0] >= 'a' && !slices.Contains(privateEndings, ending)
}

// spellsAddress reports whether a name has four short numbers in a row, as 203-0-113-7.sslip.io does.
// Such names are made from an IP address, which may be the reader's.
func spellsAddress(host string) bool {
	numbers := 0
	for part := range strings.FieldsFuncSeq(host, func(c rune) bool { return c == '.' || c == '-' }) {
		if len(part) > 3 || strings.Trim(part, "0123456789") != "" {
			numbers = 0
		} else if numbers++; numbers == 4 {
			return true
		}
	}
	return false
}
