package faults

import (
	"net/http"
	"testing"
	"time"

	"github.com/tally/tally/internal/testenv"
	"github.com/tally/tally/internal/testenv/network"
)

func TestRepliesDropped(t *testing.T) {
	for name, start := range map[string]func(*testing.T) route{"plain": plainRoute, "rest": restRoute} {
		t.Run(name, func(t *testing.T) {
			route := start(t)
			l := loadOn(t, route.settings)
			drop := func(times int, how func()) {
				for range times {
					before := route.proxy.Lost()
					how()
					testenv.Eventually(t, "a reply to be dropped", func() bool { return route.proxy.Lost() > before })
					l.awaitCounting()
				}
			}
			l.around(func() {
				drop(12, route.proxy.HangUpOnReply)
				drop(2, route.proxy.Mute)
			})
			l.audit(route.redis)
		})
	}
}

func TestThreeSecondsOfLatency(t *testing.T) {
	route := plainRoute(t)
	l := loadOn(t, route.settings)
	l.around(func() {
		route.proxy.Delay(3 * time.Second)
		l.awaitRefusals()
		time.Sleep(3 * time.Second) // until replies come that nobody waits for any more
		route.proxy.Heal()
	})
	l.audit(route.redis)
}

func TestConnectionLostWhileIdleCostsTheNextReaderNothing(t *testing.T) {
	for name, start := range map[string]func(*testing.T) route{"plain": plainRoute, "tls": tlsRoute, "rest": restRoute} {
		for fault, lose := range map[string]func(*network.Proxy){"cut": (*network.Proxy).Cut, "suspended": (*network.Proxy).Suspend} {
			t.Run(name+" "+fault, func(t *testing.T) {
				route, ok := start(t), want(t, http.StatusOK)
				tally := serve(t, route.settings, settings{"TALLY_REPEAT_WINDOW": "0"})
				view, like := write{Path: "/a/"}, write{Path: "/a/", Kind: "like"}
				ok(view.send(tally.URL))

				lose(route.proxy)
				if a := ok(view.send(tally.URL)); !a.Counted || a.SitePv != 2 {
					t.Errorf("the second view got %+v", a)
				}
				lose(route.proxy)
				if a := ok(like.send(tally.URL)); !a.Counted || a.Reactions["like"] != 1 {
					t.Errorf("the first like got %+v", a)
				}
				lose(route.proxy)
				if a := ok(read(tally.URL, "/unread/")); a.SitePv != 2 {
					t.Errorf("a read got %+v", a)
				}
				wantLogged(t, tally)
			})
		}
	}
}
