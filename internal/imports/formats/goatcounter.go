package formats

import (
	"cmp"
	"errors"
	"io"
	"maps"
	"slices"
	"strconv"
)

// goatPathHeader begins with the version of GoatCounter's CSV format.
const goatPathHeader = "2path"

const goatNote = "The views are what GoatCounter shows: first visits to a page, without events and bots."

// readHit reads a row of GoatCounter's CSV, which is one hit.
func (t *table) readHit(at place, r row) error {
	if t.Rows == 1 {
		t.note(goatNote)
	}
	for _, rule := range []struct {
		column string
		counts bool
	}{{"firstvisit", true}, {"event", false}, {"bot", false}} {
		column := t.named(rule.column)
		set, err := t.flag(at, r.cell(column))
		if err != nil {
			t.skip(at, "%s: %v", t.label(column), err)
		}
		if err != nil || set != rule.counts {
			return nil
		}
	}
	return t.add(at, r.cell(t.path), Totals{Views: 1})
}

// flag reads true, false or a number. In the bot column, any number but 0 says how GoatCounter spotted the bot.
func (c *collector) flag(at place, text string) (bool, error) {
	if set, err := strconv.ParseBool(text); err == nil {
		return set, nil
	}
	n, err := c.numbers.count(at, text)
	return n > 0, err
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
		return c.limits.checkPages(len(c.goat.paths))
	})
}

func (c *collector) readGoatHits(text io.Reader) error {
	c.Format = formatGoatCounter
	c.note(goatNote)
	type hour struct {
		PathID scalar `json:"path_id"`
		Count  scalar
	}
	return readLines(c, text, func(at place, h hour) error {
		c.Rows++
		n, err := c.numbers.count(at, string(h.Count))
		if err != nil {
			c.skip(at, "count: %v", err)
			return nil
		}
		hits := c.goat.hits[h.PathID]
		// Just over the limit is enough to be refused, and cannot overflow.
		c.goat.hits[h.PathID] = goatHits{cmp.Or(hits.first, at), min(hits.views+n, maxCount+1)}
		return c.limits.checkPages(len(c.goat.hits))
	})
}

func (c *collector) joinGoatExport() error {
	if len(c.goat.hits) > 0 && len(c.goat.paths) == 0 {
		return errors.New("hit_stats.jsonl has no paths.jsonl beside it; import GoatCounter's whole ZIP file")
	}
	byLine := func(a, b scalar) int { return c.goat.hits[a].first.n - c.goat.hits[b].first.n }
	for _, id := range slices.SortedFunc(maps.Keys(c.goat.hits), byLine) {
		hits := c.goat.hits[id]
		path, known := c.goat.paths[id]
		if !known {
			c.skip(hits.first, "path_id %.40q is not in paths.jsonl", id)
			continue
		}
		if path.Event == "true" || path.Event == "1" {
			continue
		}
		if err := c.add(hits.first, string(path.Path), Totals{Views: hits.views}); err != nil {
			return err
		}
	}
	return nil
}
