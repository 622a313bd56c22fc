// Package network puts toxiproxy between Tally and a server, to go wrong in the ways that a network does.
package network

import (
	"context"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/Shopify/toxiproxy/v2"
	"github.com/Shopify/toxiproxy/v2/toxics"
	"github.com/rs/zerolog"
)

// Proxy is a way to one server, on loopback. It lives as long as its test.
type Proxy struct {
	Addr string

	t                 testing.TB
	proxy             *toxiproxy.Proxy
	requests, replies *loss
}

// StartProxy starts a faultless way to the server at an address.
func StartProxy(t testing.TB, server string) *Proxy {
	t.Helper()
	owner := toxiproxy.NewServer(toxiproxy.NewMetricsContainer(nil), zerolog.Nop())
	p := &Proxy{t: t, proxy: toxiproxy.NewProxy(owner, t.Name(), "127.0.0.1:0", server)}
	p.requests = p.add("loss", "upstream", "{}").(*loss)
	p.replies = p.add("loss", "downstream", "{}").(*loss)
	p.start()
	t.Cleanup(p.proxy.Stop)
	p.Addr = p.proxy.Listen
	return p
}

// Delay adds latency to every round trip, half of it each way, until Heal.
func (p *Proxy) Delay(latency time.Duration) {
	p.t.Helper()
	for _, stream := range streams {
		p.add("latency", stream, fmt.Sprintf(`{"latency": %d}`, latency.Milliseconds()/2))
	}
}

// Heal undoes Delay. What was held up arrives now.
func (p *Proxy) Heal() {
	p.t.Helper()
	for _, stream := range streams {
		if err := p.proxy.Toxics.RemoveToxic(context.Background(), "latency_"+stream); err != nil {
			p.t.Fatal(err)
		}
	}
}

// Cut closes the open connections.
func (p *Proxy) Cut() {
	p.t.Helper()
	p.proxy.Stop()
	p.start()
}

// Suspend leaves the open connections looking alive but carrying nothing. New ones work.
func (p *Proxy) Suspend() {
	p.requests.era.Add(1)
	p.Mute()
}

// Mute lets the open connections carry requests but no more replies. New ones work.
func (p *Proxy) Mute() { p.replies.era.Add(1) }

// HangUpOnReply closes a connection in place of the next reply.
func (p *Proxy) HangUpOnReply() { p.replies.hangUp.Store(true) }

// Lost is how many packets have been dropped.
func (p *Proxy) Lost() int { return int(p.requests.lost.Load() + p.replies.lost.Load()) }

var streams = []string{"upstream", "downstream"}

func (p *Proxy) start() {
	p.t.Helper()
	if err := p.proxy.Start(); err != nil {
		p.t.Fatal(err)
	}
}

func (p *Proxy) add(kind, stream, attributes string) toxics.Toxic {
	p.t.Helper()
	added, err := p.proxy.Toxics.AddToxicJson(strings.NewReader(
		fmt.Sprintf(`{"type": %q, "stream": %q, "attributes": %s}`, kind, stream, attributes)))
	if err != nil {
		p.t.Fatal(err)
	}
	return added.Toxic
}
