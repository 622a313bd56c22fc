package formats

import (
	"cmp"
	"fmt"
)

const reactionSlots = 9

// counterRow is a row of the Counter table of LeanCloud, Waline or Twikoo.
type counterRow struct {
	URL    scalar
	Target scalar // Fluid's name for the URL
	Time   scalar // the views

	Reaction0, Reaction1, Reaction2, Reaction3, Reaction4, Reaction5, Reaction6, Reaction7, Reaction8 scalar
}

// counter is the largest of each number among the rows of one spelling.
type counter struct {
	views     int64
	reactions *[reactionSlots]int64 // nil for most pages
}

// readCounter adds one row. When two readers opened a new page at once, these tools made two rows for it,
// and a theme shows only one. So the largest number among such rows is taken, not their sum.
func (c *collector) readCounter(at place, row counterRow) error {
	c.Rows++
	path := string(cmp.Or(row.URL, row.Target))
	views, slots, err := c.counterNumbers(at, row)
	switch {
	case err != nil:
		c.skip(at, "%v", err)
		return nil
	case path == "":
		c.skip(at, "the row has no url")
		return nil
	case row.Target == "site-pv":
		c.Site.Views = max(c.Site.Views, views)
		return nil
	case row.Target == "site-uv":
		c.Site.Visitors = max(c.Site.Visitors, views)
		return nil
	}

	largest, duplicate := c.counters[path]
	if duplicate {
		c.note("Some rows have exactly the same url. The largest of each number was taken.")
	}
	gain := Totals{Views: raise(&largest.views, views)}
	for slot, n := range slots {
		if n == 0 {
			continue
		}
		kind, ok := c.opts.Reactions.Slot(slot)
		if !ok {
			c.skip(at, "reaction%d (%d) has no kind: TALLY_REACTIONS would need %d; the rest of the row was read", slot, n, slot+1)
			continue
		}
		if largest.reactions == nil {
			largest.reactions = new([reactionSlots]int64)
		}
		gain.react(kind.Name, raise(&largest.reactions[slot], n))
	}
	c.counters[path] = largest
	return cmp.Or(c.limits.checkPages(len(c.counters)), c.add(at, path, gain))
}

func (c *collector) counterNumbers(at place, row counterRow) (views int64, slots [reactionSlots]int64, err error) {
	if views, err = c.numbers.count(at, string(row.Time)); err != nil {
		return 0, slots, fmt.Errorf("time: %w", err)
	}
	for slot, text := range [...]scalar{
		row.Reaction0, row.Reaction1, row.Reaction2, row.Reaction3, row.Reaction4,
		row.Reaction5, row.Reaction6, row.Reaction7, row.Reaction8,
	} {
		if slots[slot], err = c.numbers.count(at, string(text)); err != nil {
			return 0, slots, fmt.Errorf("reaction%d: %w", slot, err)
		}
	}
	return views, slots, nil
}

// raise lifts *largest to n, and tells by how much.
func raise(largest *int64, n int64) int64 {
	gain := max(n-*largest, 0)
	*largest += gain
	return gain
}
