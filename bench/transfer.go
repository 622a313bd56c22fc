package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strconv"
	"time"

	"github.com/redis/go-redis/v9"
)

// mover runs the owner's commands on a rig, and adds a row to the table for each.
type mover struct {
	*rig
	table table
	reads int
}

// transfer times an import, an export, and a restore into the emptied Redis.
func transfer(ctx context.Context, p plan, out io.Writer) error {
	t := newTable(out, fmt.Sprintf("%d pages\tTime\tCPU\tPeak memory\tCommands\tReader's worst wait", p.pages))
	defer t.print()
	p.plain = true // or each command would end by copying its work to the archive
	return withRig(ctx, p, func(r *rig) error { return (&mover{rig: r, table: t}).transfer(ctx) })
}

// writePages makes a file to import, and returns its name.
func (r *rig) writePages(pages int) (string, error) {
	source := []byte("path,views,visitors\n")
	for i := range pages {
		source = fmt.Appendf(source, "%s,100,40\n", page(i))
	}
	name := filepath.Join(r.folder, "pages.csv")
	return name, os.WriteFile(name, source, 0o600)
}

func (m *mover) transfer(ctx context.Context) error {
	source, err := m.writePages(m.pages)
	if err != nil {
		return err
	}
	backup, err := os.Create(filepath.Join(m.folder, "backup.jsonl"))
	if err != nil {
		return err
	}
	defer backup.Close()

	for _, step := range []func() error{
		func() error { return m.run(ctx, io.Discard, "import", source) },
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

func visitorsKey(i int) string { return siteKeys + "visitors:" + page(i) }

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
	totals, err := m.redis.HGet(ctx, siteKeys+"counts", "site").Result()
	var views int
	_, _ = fmt.Sscanf(totals, "views=%d", &views)
	if visitors := m.redis.PFCount(ctx, visitorsKey(m.pages-1)).Val(); err == nil && (views != 100*m.pages || visitors == 0) {
		return fmt.Errorf("the restored site has %s, and its last page %d visitors", totals, visitors)
	}
	return err
}

// run measures one command while a reader is served. The reader adds up to 20 commands a second.
func (m *mover) run(ctx context.Context, stdout io.Writer, args ...string) error {
	var log bytes.Buffer
	cmd := m.command(ctx, args...)
	cmd.Stdout, cmd.Stderr = stdout, &log
	cmd.Env = append(cmd.Env, "TALLY_MAX_PAGES="+strconv.Itoa(m.pages))

	var memory int
	var worst time.Duration
	c, err := m.costOf(ctx, func() (failed error) {
		if err := cmd.Start(); err != nil {
			return err
		}
		exited := make(chan error, 1)
		go func() { exited <- cmd.Wait() }()
		for {
			select {
			case err := <-exited:
				return errors.Join(err, failed)
			case <-time.After(50 * time.Millisecond):
				memory = max(memory, (&server{process: cmd.Process}).memory(peak))
				m.reads++ // a page that Tally has not cached
				wait, err := timed(func() error { return send(ctx, m.tally, m.reads, read(m.reads)) })
				worst, failed = max(worst, wait), errors.Join(failed, err)
			}
		}
	})
	if err != nil {
		return fmt.Errorf("tally %s: %w\n%s", args[0], err, &log)
	}
	cpu := cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime()
	m.table.row("%s\t%.1f s\t%.1f s\t%s\t%d\t%s", args[0], c.took.Seconds(), cpu.Seconds(), megabytes(memory), c.commands, millis(worst))
	return nil
}
