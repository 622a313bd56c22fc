package site

import (
	"net/netip"
	"strings"
)

const maxHostBytes = 253

// HostOf gives the host of an Origin or Referer header, in lower case and
// without its port. It gives "" for "null" and for anything malformed, so the
// result is safe to show in a message. A page that Google Translate shows
// has the host of the original.
func HostOf(originOrReferer string) string {
	scheme, authority, ok := strings.Cut(originOrReferer, "://")
	if !ok || scheme == "" || strings.ContainsAny(scheme, "/?#") {
		return ""
	}
	if end := strings.IndexAny(authority, "/?#"); end >= 0 {
		authority = authority[:end]
	}
	return TidyHost(authority)
}

// TidyHost is HostOf for a host that has no scheme or path, though it may have a port.
func TidyHost(host string) string {
	if host = untranslated(bareHost(host)); isHost(host) {
		return host
	}
	return ""
}

// IsLocal reports whether host is the reader's own machine, as when an author
// previews a site.
func IsLocal(host string) bool {
	host = bareHost(host)
	if host == "localhost" || strings.HasSuffix(host, ".localhost") || host == "0.0.0.0" {
		return true
	}
	if !strings.HasPrefix(host, "127.") && !strings.Contains(host, ":") {
		return false // Spares usual hosts the allocation of a parse error.
	}
	addr, err := netip.ParseAddr(host)
	return err == nil && (addr.IsLoopback() || addr.IsUnspecified())
}

// bareHost lowers the case, and drops a port, IPv6 brackets and a trailing dot.
func bareHost(host string) string {
	if colon := strings.LastIndexByte(host, ':'); colon >= 0 {
		name, port := host[:colon], host[colon+1:]
		endsName := strings.HasSuffix(name, "]") || !strings.Contains(name, ":")
		if endsName && strings.Trim(port, "0123456789") == "" {
			host = name
		}
	}
	if strings.HasPrefix(host, "[") && strings.HasSuffix(host, "]") {
		host = host[1 : len(host)-1]
	}
	return strings.ToLower(strings.TrimSuffix(host, "."))
}

// isHost reports whether a bare host is an ASCII name or an address.
func isHost(host string) bool {
	if strings.Contains(host, ":") {
		addr, err := netip.ParseAddr(host)
		return err == nil && addr.Zone() == ""
	}
	return host != "" && len(host) <= maxHostBytes && host[0] != '.' && !strings.ContainsFunc(host, isNotInNames)
}

func isNotInNames(c rune) bool {
	return (c < 'a' || c > 'z') && (c < '0' || c > '9') && c != '.' && c != '-' && c != '_'
}

func isWildcard(host string) bool { return strings.HasPrefix(host, "*.") }

func withoutWWW(host string) string { return strings.TrimPrefix(host, "www.") }

// bracketed spells a bare host as it stands in a URL.
func bracketed(host string) string {
	if strings.Contains(host, ":") {
		return "[" + host + "]"
	}
	return host
}
