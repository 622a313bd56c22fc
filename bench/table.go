package main

import (
	"fmt"
	"io"
	"text/tabwriter"
	"time"
)

// table lines up rows whose cells are separated by tabs.
type table struct{ cells *tabwriter.Writer }

func newTable(out io.Writer, heading string) table {
	t := table{tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)}
	t.section(heading)
	return t
}

func (t table) section(heading string)         { t.row("\n%s", heading) }
func (t table) row(format string, args ...any) { fmt.Fprintf(t.cells, format+"\n", args...) }
func (t table) print()                         { t.cells.Flush() }

func goal(target any, met bool) string {
	if met {
		return fmt.Sprint(target)
	}
	return fmt.Sprint(target, " MISSED")
}

func millis(d time.Duration) string { return fmt.Sprintf("%.1f ms", d.Seconds()*1000) }

func megabytes(bytes int) string {
	if bytes == 0 {
		return "unknown"
	}
	return fmt.Sprintf("%.0f MB", float64(bytes)/1e6)
}
