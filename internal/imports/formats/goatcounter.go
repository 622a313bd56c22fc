package formats

import (
	"cmp"
	"io"
	"maps"
	"slices"
	"strconv"

	"github.com/tally/tally/internal/refusal"
)

// goatPathHeader begins with the version of GoatCounter's CSV format.
const goatPathHeader = "2path"

// readHit reads a row of GoatCounter's CSV, which is one hit.
func (t *table) readHit(at place, r row) error {
	for _, rule := range []struct {
		column string
		counts bool
	}{{"firstvisit", true}, {"event", false}, {"bot", false}} {
		column := t.named(rule.column)
		if set, ok := t.flag(at, t.label(column), r.cell(column)); !ok || set != rule.counts {
			return nil
		}
	}
	return t.add(at, address{text: r.cell(t.path)}, Totals{Views: 1})
}

// flag reads true, false or a number. In the bot column, any number but 0 says how GoatCounter spotted the bot.
func (c *collector) flag(at place, column, text string) (set, ok bool) {
	if set, err := strconv.ParseBool(text); err == nil {
		return set, true
	}
	n, ok := c.count(at, column, text)
	return n > 0, ok
}

// goatExport holds the two files of GoatCounter's JSON export by path id,
// since an archive may have them in either order.
type goatExport struct {
	paths map[scalar]goatPath
	hits  map[scalar]goatHits
}

type goatPath struct {
	ID, Path, Event scalar
}

type goatHits struct {
	first place
	views int64
}

func (c *collector) readGoatPaths(text io.Reader) error {
	return readLines(c, text, func(_ place, path goatPath) error {
		c.goat.paths[path.ID] = path
		return c.hold(len(c.goat.paths), entryBytes+len(path.ID)+len(path.Path)+len(path.Event))
	})
}

func (c *collector) readGoatHits(text io.Reader) error {
	c.Format = formatGoatCounter
	c.note(noteFirstVisits)
	type hour struct {
		PathID scalar `json:"path_id"`
		Count  scalar
	}
	return readLines(c, text, func(at place, h hour) error {
		c.Rows++
		n, _ := c.count(at, "count", string(h.Count))
		hits, known := c.goat.hits[h.PathID]
		// Just over the limit is enough to be refused, and cannot overflow.
		c.goat.hits[h.PathID] = goatHits{cmp.Or(hits.first, at), min(hits.views+n, maxCount+1)}
		if known {
			return nil
		}
		return c.hold(len(c.goat.hits), entryBytes+len(h.PathID))
	})
}

func (c *collector) joinGoatExport() error {
	if len(c.goat.hits) > 0 && len(c.goat.paths) == 0 {
		return refusal.Mistake("hit_stats.jsonl has no paths.jsonl beside it; import GoatCounter's whole ZIP file")
	}
	byLine := func(a, b scalar) int { return c.goat.hits[a].first.n - c.goat.hits[b].first.n }
	for _, id := range slices.SortedFunc(maps.Keys(c.goat.hits), byLine) {
		hits := c.goat.hits[id]
		path, known := c.goat.paths[id]
		if !known {
			c.skip(hits.first, skipUnknownID.about(id))
			continue
		}
		if path.Event == "true" || path.Event == "1" {
			continue
		}
		if err := c.add(hits.first, address{text: string(path.Path)}, Totals{Views: hits.views}); err != nil {
			return err
		}
	}
	return nil
}
