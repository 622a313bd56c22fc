// Command bench measures Tally beside a bare Fiber server that does one INCR.
// Both run on one real Redis, on loopback, and get the same requests from wrk.
//
//	go run ./bench -workloads views,top -duration 5s -rounds 5
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"os/signal"
	"strings"
	"syscall"
	"time"
)

const module = "github.com/tally/tally"

// plan is what every workload of a run shares.
type plan struct {
	dir      string // holds the binaries and wrk's files
	duration time.Duration
	rounds   int
}

func main() {
	if err := run(); err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func run() error {
	var p plan
	names := flag.String("workloads", strings.Join(workloadNames(), ","), "what to measure, separated by commas")
	flag.DurationVar(&p.duration, "duration", 5*time.Second, "length of a round, in whole seconds")
	flag.IntVar(&p.rounds, "rounds", 3, "rounds for each server; the table shows medians")
	flooding := flag.Bool("flood", false, "measure memory under floods and bad clients instead")
	transferring := flag.Bool("transfer", false, "measure import, export and restore instead")
	pages := flag.Int("pages", 100_000, "pages for -transfer")
	flag.Parse()

	chosen, err := workloadsNamed(strings.Split(*names, ","))
	if err != nil {
		return err
	}
	if p.rounds < 1 || p.duration < time.Second || p.duration%time.Second != 0 {
		return errors.New("-rounds must be 1 or more, and -duration a whole number of seconds")
	}
	for _, program := range []string{"redis-server", "wrk"} {
		if _, err := exec.LookPath(program); err != nil {
			return fmt.Errorf("install %s: %w", program, err)
		}
	}

	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	if p.dir, err = os.MkdirTemp("", "tally-bench"); err != nil {
		return err
	}
	defer os.RemoveAll(p.dir)
	if err := build(ctx, p.dir); err != nil {
		return err
	}

	if *transferring {
		return transfer(ctx, p, *pages, os.Stdout)
	}
	if *flooding {
		return flood(ctx, p, os.Stdout)
	}
	results := make([]result, len(chosen))
	for i, w := range chosen {
		if results[i], err = measure(ctx, p, w); err != nil {
			return fmt.Errorf("%s: %w", w.name, err)
		}
	}
	return report(os.Stdout, p, results)
}

// build compiles both servers into dir, without cgo, as Tally is deployed.
func build(ctx context.Context, dir string) error {
	cmd := exec.CommandContext(ctx, "go", "build", "-o", dir, module, module+"/bench/bare")
	cmd.Env = append(os.Environ(), "CGO_ENABLED=0")
	if output, err := cmd.CombinedOutput(); err != nil {
		return fmt.Errorf("go build: %w\n%s", err, output)
	}
	return nil
}
