// Package clientaddr finds a request's client behind proxies, believing only
// what a trusted hop has said.
package clientaddr

import (
	"net/netip"
	"strings"
)

// Resolver knows which proxies stand in front of the service.
type Resolver struct {
	Header  string // in which the host's proxy names the client; may be empty
	OnFly   bool
	Trusted Ranges
}

// Headers are a request's forwarding headers.
type Headers struct {
	Named        string // every line of Resolver.Header, joined by commas
	FlyClientIP  string
	ForwardedFor string // every X-Forwarded-For line, joined by commas
}

// Client returns the nearest hop that is not a trusted proxy, starting from the
// last one in the named header, or else from the socket's peer. If a trusted
// proxy names no valid hop, the proxy is the client.
//
// untrustedProxy reports that a private or loopback peer sent forwarding
// headers without being trusted: likely a proxy that the settings left out.
func (r Resolver) Client(peer netip.Addr, h Headers) (client netip.Addr, untrustedProxy bool) {
	earlier, last := cutLastHop(h.Named)
	if named, ok := parseHop(last); ok {
		return r.nearestUntrusted(named, earlier), false
	}
	if r.OnFly {
		if flyPeer, ok := parseHop(h.FlyClientIP); ok {
			// Fly ends the list with the app's own address.
			hops, _ := cutLastHop(h.ForwardedFor)
			return r.nearestUntrusted(flyPeer, hops), false
		}
	}
	peer = plain(peer)
	if r.Trusted.Contains(peer) {
		return r.nearestUntrusted(peer, h.ForwardedFor), false
	}
	return peer, h != Headers{} && (peer.IsPrivate() || peer.IsLoopback())
}

// nearestUntrusted walks the hops from the right: each proxy appends its own
// peer, and whatever lies further left may be forged.
func (r Resolver) nearestUntrusted(client netip.Addr, hops string) netip.Addr {
	for r.Trusted.Contains(client) {
		earlier, last := cutLastHop(hops)
		hop, ok := parseHop(last)
		if !ok {
			break
		}
		client, hops = hop, earlier
	}
	return client
}

func cutLastHop(hops string) (earlier, last string) {
	comma := strings.LastIndexByte(hops, ',')
	return hops[:max(comma, 0)], hops[comma+1:]
}

// parseHop reads an address. Some proxies, such as Azure's, add the port.
func parseHop(hop string) (netip.Addr, bool) {
	hop = strings.TrimSpace(hop)
	if hop == "" {
		return netip.Addr{}, false
	}
	if addr, err := netip.ParseAddr(strings.Trim(hop, "[]")); err == nil {
		return plain(addr), true
	}
	addrPort, err := netip.ParseAddrPort(hop)
	return plain(addrPort.Addr()), err == nil
}
