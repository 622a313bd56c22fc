package main

import (
	"fmt"
	"io"
	"runtime"
	"slices"
	"text/tabwriter"
)

func report(out io.Writer, p plan, results []result) error {
	fmt.Fprintf(out, "\n%s/%s, %d cores, %s; %d connections; medians of %d rounds of %s\n\n",
		runtime.GOOS, runtime.GOARCH, runtime.NumCPU(), runtime.Version(), connections, p.rounds, p.duration)
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "Workload\tBare/s\tTally/s\tRatio\tBare p99\tTally p99\tPeak memory\tCommands/request")
	for _, r := range results {
		bare, tally := r.bare.median(round.perSecond), r.tally.median(round.perSecond)
		fmt.Fprintf(table, "%s\t%.0f\t%.0f\t%.2f\t%.1f ms\t%.1f ms\t%s\t%.2f\n",
			r.workload.title, bare, tally, tally/bare, r.bare.median(p99Millis), r.tally.median(p99Millis),
			megabytes(r.peakMemory), float64(r.tally.commands)/float64(r.tally.sent))
	}
	fmt.Fprintln(table, "\nNo request failed, and the stored totals equal the answers plus the requests left in flight.")
	return table.Flush()
}

func (s series) median(figure func(round) float64) float64 {
	n := len(s.rounds)
	figures := make([]float64, n)
	for i, r := range s.rounds {
		figures[i] = figure(r)
	}
	slices.Sort(figures)
	return (figures[(n-1)/2] + figures[n/2]) / 2
}

func p99Millis(r round) float64 { return r.P99.Seconds() * 1000 }

func megabytes(bytes int) string {
	if bytes == 0 {
		return "unknown"
	}
	return fmt.Sprintf("%.0f MB", float64(bytes)/1e6)
}
