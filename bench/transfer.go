package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"text/tabwriter"
	"time"

	"github.com/redis/go-redis/v9"
)

// mover runs the owner's commands on a rig, and adds a row to the table for each.
type mover struct {
	*rig
	pages int
	table *tabwriter.Writer
	reads int
}

// transfer times an import, an export, and a restore into the emptied Redis.
func transfer(ctx context.Context, p plan, out io.Writer) error {
	pages := p.pages
	m := &mover{rig: &rig{dir: p.dir}, pages: pages, table: tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)}
	defer m.close()
	if err := m.start(ctx); err != nil {
		return err
	}
	source := []byte("path,views,visitors\n")
	for i := range pages {
		source = fmt.Appendf(source, "%s,100,40\n", page(i))
	}
	if err := os.WriteFile(filepath.Join(p.dir, "pages.csv"), source, 0o600); err != nil {
		return err
	}
	backup, err := os.Create(filepath.Join(p.dir, "backup.jsonl"))
	if err != nil {
		return err
	}
	defer backup.Close()

	fmt.Fprintf(m.table, "%d pages\tTime\tCPU\tPeak memory\tCommands\tReader's worst wait\n", pages)
	defer m.table.Flush()
	for _, step := range []func() error{
		func() error { return m.run(ctx, io.Discard, "import", "pages.csv") },
		func() error { return m.addVisitors(ctx) },
		func() error { return m.run(ctx, backup, "export") },
		func() error { return m.redis.FlushAllAsync(ctx).Err() },
		func() error { return m.run(ctx, io.Discard, "restore", backup.Name()) },
		func() error { return m.checkRestored(ctx) },
	} {
		if err := step(); err != nil {
			return err
		}
	}
	return nil
}

func visitorsKey(i int) string { return "tally:{default}:visitors:" + page(i) }

// addVisitors gives each page a HyperLogLog of five, which an import alone does not.
func (m *mover) addVisitors(ctx context.Context) error {
	for first := 0; first < m.pages; first += 1000 {
		_, err := m.redis.Pipelined(ctx, func(p redis.Pipeliner) error {
			for i := first; i < min(first+1000, m.pages); i++ {
				p.PFAdd(ctx, visitorsKey(i), i, i+1, i+2, i+3, i+4)
			}
			return nil
		})
		if err != nil {
			return err
		}
	}
	return nil
}

func (m *mover) checkRestored(ctx context.Context) error {
	totals, err := m.redis.HGet(ctx, "tally:{default}:counts", "site").Result()
	var views int
	_, _ = fmt.Sscanf(totals, "views=%d", &views)
	if visitors := m.redis.PFCount(ctx, visitorsKey(m.pages-1)).Val(); err == nil && (views != 100*m.pages || visitors == 0) {
		return fmt.Errorf("the restored site has %s, and its last page %d visitors", totals, visitors)
	}
	return err
}

// run measures one command while a reader is served. The reader adds up to 20 commands a second.
func (m *mover) run(ctx context.Context, stdout io.Writer, args ...string) error {
	before, err := m.commands(ctx)
	if err != nil {
		return err
	}
	var log bytes.Buffer
	cmd := exec.CommandContext(ctx, filepath.Join(m.dir, "tally"), args...)
	cmd.Dir, cmd.Stdout, cmd.Stderr = m.dir, stdout, &log
	cmd.Env = []string{"REDIS_URL=redis://" + m.redis.Options().Addr, "TALLY_MAX_PAGES=" + strconv.Itoa(m.pages)}
	start := time.Now()
	if err := cmd.Start(); err != nil {
		return err
	}
	exited := make(chan error, 1)
	go func() { exited <- cmd.Wait() }()

	var peak int
	var worst time.Duration
	var failed error
	for running := true; running; {
		select {
		case err = <-exited:
			running = false
		case <-time.After(50 * time.Millisecond):
			peak = max(peak, (&server{process: cmd.Process}).peakMemory())
			wait, err := m.read()
			worst, failed = max(worst, wait), errors.Join(failed, err)
		}
	}
	took, cpu := time.Since(start), cmd.ProcessState.UserTime()+cmd.ProcessState.SystemTime()
	after, uncounted := m.commands(ctx)
	if err := errors.Join(err, failed, uncounted); err != nil {
		return fmt.Errorf("tally %s: %w\n%s", args[0], err, &log)
	}
	fmt.Fprintf(m.table, "%s\t%.1f s\t%.1f s\t%s\t%d\t%d ms\n",
		args[0], took.Seconds(), cpu.Seconds(), megabytes(peak), after-before, worst.Milliseconds())
	return nil
}

// read asks for a page that Tally has not cached, so that the answer has to come from Redis.
func (m *mover) read() (time.Duration, error) {
	m.reads++
	start := time.Now()
	response, err := http.Get("http://" + m.tally.addr + "/views?paths=" + page(m.reads))
	if err != nil {
		return 0, err
	}
	defer response.Body.Close()
	if _, err = io.Copy(io.Discard, response.Body); response.StatusCode != http.StatusOK {
		err = fmt.Errorf("a reader got %s", response.Status)
	}
	return time.Since(start), err
}
