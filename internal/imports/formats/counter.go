package formats

import (
	"cmp"
	"strconv"
)

const reactionSlots = 9

// counterRow is a row of the Counter table of LeanCloud, Waline or Twikoo.
type counterRow struct {
	URL    scalar
	Target scalar // Fluid's name for the URL
	Time   scalar // the views

	Reaction0, Reaction1, Reaction2, Reaction3, Reaction4, Reaction5, Reaction6, Reaction7, Reaction8 scalar
}

func (r counterRow) reactions() [reactionSlots]scalar {
	return [...]scalar{r.Reaction0, r.Reaction1, r.Reaction2, r.Reaction3, r.Reaction4, r.Reaction5, r.Reaction6, r.Reaction7, r.Reaction8}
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
	if path == "" {
		c.skip(at, skipNoPath)
		return nil
	}
	c.hasCounters = c.hasCounters || row.Time != "" || row.reactions() != [reactionSlots]scalar{}
	views, _ := c.count(at, "time", string(row.Time))
	switch row.Target {
	case "site-pv":
		c.Site.Views = max(c.Site.Views, views)
		return nil
	case "site-uv":
		c.Site.Visitors = max(c.Site.Visitors, views)
		return nil
	}

	largest, duplicate := c.counters[path]
	if duplicate {
		c.note(noteDuplicates)
	} else if err := c.hold(len(c.counters)+1, entryBytes+len(path)); err != nil {
		return err
	}
	gain := Totals{Views: raise(&largest.views, views)}
	for slot, text := range row.reactions() {
		if text == "" {
			continue
		}
		column := "reaction" + strconv.Itoa(slot)
		n, _ := c.count(at, column, string(text))
		if n == 0 {
			continue
		}
		kind, ok := c.opts.Reactions.Slot(slot)
		if !ok {
			c.skipCell(at, column, skipUnknownKind.about(n))
			continue
		}
		if largest.reactions == nil {
			largest.reactions = new([reactionSlots]int64)
		}
		gain.react(kind.Name, raise(&largest.reactions[slot], n))
	}
	c.counters[path] = largest
	return c.add(at, address{text: path}, gain)
}

// raise lifts *largest to n, and tells by how much.
func raise(largest *int64, n int64) int64 {
	gain := max(n-*largest, 0)
	*largest += gain
	return gain
}
