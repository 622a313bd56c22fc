package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"net"
	"strings"
	"sync"
	"time"
)

const (
	floodRequests = 1_000_000
	// floodTime is for each flood. Together they outlast the archive's first sync, a minute after the start.
	floodTime = 45 * time.Second
)

// floods each send a new address with every request, and a new path or tab.
var floods = []workload{
	{title: "views of new paths", request: func(*rand.Rand) request { return view("/"+freshID+"/", "") }},
	{title: "new tabs", request: newTab},
}

// nuisances are what a bad client sends before it falls silent, and how many do so at once.
var nuisances = map[string]int{
	"": 2000,
	"GET /views?paths=" + strings.Repeat("a", 60_000):                                              500,
	"POST /views HTTP/1.1\r\nHost: a\r\nContent-Length: 500000\r\n\r\n" + strings.Repeat(" ", 4e5): 100,
	"POST /view HTTP/1.1\r\nHost: a\r\nContent-Length: 5000000\r\n\r\n" + strings.Repeat(" ", 5e6): 10,
}

// flood reports one instance's peak memory under floods and bad clients, and how a normal reader fared.
func flood(ctx context.Context, p plan, out io.Writer) error {
	return withRig(ctx, p, func(r *rig) error { return r.flood(ctx, out) })
}

func (r *rig) flood(ctx context.Context, out io.Writer) error {
	if err := r.seed(ctx); err != nil {
		return err
	}
	ctx, stop := context.WithTimeout(ctx, 10*time.Minute)
	var background sync.WaitGroup
	for sends, clients := range nuisances {
		for range clients {
			background.Go(func() { annoy(ctx, r.tally.addr, sends) })
		}
	}
	defer background.Wait()
	defer stop()
	return r.underFlood(ctx, out, floodRequests, floods...)
}

// underFlood sends at least so many requests of each flood, while a normal reader goes on.
func (r *rig) underFlood(ctx context.Context, out io.Writer, requests int, floods ...workload) error {
	ctx, stop := context.WithCancel(ctx)
	var background sync.WaitGroup
	var visits reading
	background.Go(func() { visits = readMeanwhile(ctx, r.tally) })

	err := sendFloods(ctx, r.plan, r.tally, out, requests, floods)
	stop()
	background.Wait()
	fmt.Fprintf(out, "Peak memory %s. A reader's %d views took %v at worst.\n",
		megabytes(r.tally.memory(peak)), visits.served, visits.slowest.Round(time.Millisecond))
	return errors.Join(err, visits.err)
}

func sendFloods(ctx context.Context, p plan, tally *server, out io.Writer, requests int, floods []workload) error {
	readers := 0
	for _, w := range floods {
		answered := 0
		for began := time.Now(); answered < requests || time.Since(began) < floodTime; {
			// A full site refuses new paths.
			r, err := runWrk(ctx, p, w, tally.addr, readers)
			if err != nil && !errors.Is(err, errRequestsFailed) {
				return err
			}
			readers, answered = readers+r.Sent, answered+r.Answered
		}
		fmt.Fprintf(out, "Answered %d %s.\n", answered, w.title)
	}
	return nil
}

func annoy(ctx context.Context, addr, sends string) {
	for ; ctx.Err() == nil; time.Sleep(2*time.Second + rand.N(2*time.Second)) {
		conn, err := new(net.Dialer).DialContext(ctx, "tcp", addr)
		if err != nil {
			continue
		}
		forget := context.AfterFunc(ctx, func() { conn.Close() })
		_, _ = io.WriteString(conn, sends) // being cut off is the point
		_, _ = io.Copy(io.Discard, conn)
		forget()
		conn.Close()
	}
}

type reading struct {
	served  int
	slowest time.Duration
	err     error
}

func readMeanwhile(ctx context.Context, tally *server) (r reading) {
	for ; ; time.Sleep(100 * time.Millisecond) {
		start := time.Now()
		err := send(ctx, tally, r.served, view(page(0), fmt.Sprint("normal-reader-", r.served)))
		if ctx.Err() != nil {
			return r
		}
		if r.err = err; err != nil {
			return r
		}
		r.served, r.slowest = r.served+1, max(r.slowest, time.Since(start))
	}
}
