package main

import (
	"bytes"
	"cmp"
	"context"
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"time"
)

const (
	connections = 64
	// templateCount is large enough that the order of pages looks random to a cache.
	templateCount = 20_000
	// drainTime lets a server finish the requests that wrk left in flight.
	drainTime = 300 * time.Millisecond

	userAgent = "Mozilla/5.0 (Windows NT 10.0; Win64; x64) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/140.0.0.0 Safari/537.36"

	// freshID in a request stands for an id that is new each time.
	// It is as long as that id, so Content-Length holds.
	freshID = "<<<<<<<<<<< fresh id >>>>>>>>>>>"
	// freshAddress likewise stands for a new address.
	freshAddress = "<fresh address>"

	scriptFile    = "wrk.lua"
	templatesFile = "templates"
)

//go:embed wrk.lua
var script []byte

// toTemplate turns a request into the format string that wrk.lua fills in.
var toTemplate = strings.NewReplacer("%", "%%", freshAddress, "11.%d.%d.%d", freshID, "%032x")

// prepareWrk writes the script and the workload's requests into dir.
func prepareWrk(dir string, w workload) error {
	random := rand.New(rand.NewPCG(1, 2))
	var templates bytes.Buffer
	for range cmp.Or(w.templates, templateCount) {
		templates.WriteString(toTemplate.Replace(w.request(random).fromBrowser()))
		templates.WriteByte(0)
	}
	return errors.Join(
		os.WriteFile(filepath.Join(dir, scriptFile), script, 0o600),
		os.WriteFile(filepath.Join(dir, templatesFile), templates.Bytes(), 0o600),
	)
}

// fromBrowser is the request as it arrives from a reader's browser, through a proxy.
func (r request) fromBrowser() string {
	lines := []string{
		r.method + " " + r.target + " HTTP/1.1",
		"Host: tally.example",
		"Origin: https://" + siteHost,
		"User-Agent: " + userAgent,
		"X-Forwarded-For: " + freshAddress,
	}
	if r.header != "" {
		lines = append(lines, r.header)
	}
	if r.body != "" {
		lines = append(lines, "Content-Type: text/plain", "Content-Length: "+strconv.Itoa(len(r.body)))
	}
	return strings.Join(append(lines, "", r.body), "\r\n")
}

// round is what wrk saw in one run.
type round struct {
	Sent     int // the answered requests, and those in flight when wrk stopped
	Answered int
	Refused  int // answers with an error status
	Broken   int // socket errors and timeouts
	Elapsed  time.Duration
	P99      time.Duration
}

func (r round) perSecond() float64 { return float64(r.Answered) / r.Elapsed.Seconds() }

var errRequestsFailed = errors.New("requests went wrong")

// runWrk loads addr for one round, with readers who follow the given number of earlier ones.
func runWrk(ctx context.Context, p plan, w workload, addr string, earlierReaders int) (round, error) {
	if err := prepareWrk(p.dir, w); err != nil {
		return round{}, err
	}
	cmd := exec.CommandContext(ctx, "wrk", "--threads", "1", "--connections", strconv.Itoa(connections),
		"--duration", strconv.Itoa(int(p.duration.Seconds())), "--timeout", "10", "--script", scriptFile,
		"http://"+addr, "--", templatesFile, strconv.Itoa(earlierReaders))
	var summary bytes.Buffer
	cmd.Dir, cmd.Stderr = p.dir, &summary
	var r round
	if err := errors.Join(cmd.Run(), json.Unmarshal(summary.Bytes(), &r)); err != nil {
		return r, fmt.Errorf("wrk: %w\n%s", err, &summary)
	}
	if inFlight := r.Sent - r.Answered; r.Answered == 0 || r.Refused+r.Broken > 0 || inFlight < 0 || inFlight > connections {
		return r, fmt.Errorf("%w: %+v", errRequestsFailed, r)
	}
	time.Sleep(drainTime)
	return r, nil
}
