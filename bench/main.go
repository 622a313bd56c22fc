// Command bench measures Tally on real Redis, on loopback. With no argument it
// loads Tally and a bare Fiber server that does one INCR with the same requests.
//
//	go run ./bench [flags] [all | scenario ...]
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"maps"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"syscall"
	"time"
)

const module = "github.com/tally/tally"

// plan is what every workload of a run shares.
type plan struct {
	dir       string // holds the binaries and wrk's files
	duration  time.Duration
	rounds    int
	workloads []workload
	pages     int  // of a large site
	days      int  // of the replayed month
	plain     bool // no metrics and no archive
}

var scenarios = map[string]func(context.Context, plan, io.Writer) error{
	"load":      load,
	"large":     large,
	"far":       far,
	"footprint": footprint,
	"month":     month,
	"local":     local,
	"transfer":  transfer,
	"flood":     flood,
	"siege":     siege,
	"newsday":   newsDay,
}

// all leaves out transfer, flood, siege and newsday, which are slow.
var all = []string{"load", "large", "far", "footprint", "month", "local"}

func main() {
	if err := run(); err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func run() (err error) {
	var p plan
	names := flag.String("workloads", strings.Join(workloadNames(), ","), "what to load, separated by commas")
	flag.DurationVar(&p.duration, "duration", 5*time.Second, "length of a round, in whole seconds")
	flag.IntVar(&p.rounds, "rounds", 3, "rounds for each server; the table shows medians")
	flag.IntVar(&p.pages, "pages", 100_000, "pages of a large site")
	flag.IntVar(&p.days, "days", monthDays, "days of the month to replay; fewer are scaled up")
	flag.BoolVar(&p.plain, "plain", false, "leave metrics and the archive off")
	flag.Parse()

	chosen := flag.Args()
	if len(chosen) == 0 {
		chosen = []string{"load"}
	} else if slices.Equal(chosen, []string{"all"}) {
		chosen = all
	}
	for _, name := range chosen {
		if scenarios[name] == nil {
			return fmt.Errorf("no scenario %q: choose all, or from %v, after any flags", name, slices.Sorted(maps.Keys(scenarios)))
		}
	}
	if p.workloads, err = workloadsNamed(strings.Split(*names, ",")); err != nil {
		return err
	}
	if p.rounds < 1 || p.days < 1 || p.duration < time.Second || p.duration%time.Second != 0 {
		return errors.New("-rounds and -days must be 1 or more, and -duration a whole number of seconds")
	}
	if p.pages < pageCount {
		return fmt.Errorf("-pages must be %d or more", pageCount)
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
	fmt.Printf("%s/%s, %d cores, %s; %d connections; medians of %d rounds of %s; metrics and archive: %t\n",
		runtime.GOOS, runtime.GOARCH, runtime.NumCPU(), runtime.Version(), connections, p.rounds, p.duration, !p.plain)
	for _, name := range chosen {
		if err := scenarios[name](ctx, p, os.Stdout); err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
	}
	return nil
}

// build compiles both servers without cgo, as Tally is deployed, and installs them in dir. The copy matters
// to resident memory: Linux caches a file that the linker has just written in larger pieces, and maps more of it.
func build(ctx context.Context, dir string) error {
	linked := filepath.Join(dir, "linked")
	cmd := exec.CommandContext(ctx, "go", "build", "-o", linked+"/", module, module+"/bench/bare")
	cmd.Env = append(os.Environ(), "CGO_ENABLED=0")
	if output, err := cmd.CombinedOutput(); err != nil {
		return fmt.Errorf("go build: %w\n%s", err, output)
	}
	return os.CopyFS(dir, os.DirFS(linked))
}
