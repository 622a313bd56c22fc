package store

import (
	"context"
	"slices"
	"strconv"
	"strings"

	"github.com/redis/go-redis/v9"
)

// Page is the page that a write is for.
type Page struct {
	Path   string
	BySlug bool // the path was made from a bare slug, so it may not be an address on the site
}

// Written is how things stand after a write.
type Written struct {
	Path    string
	Counted bool
	Page    Record
	Site    Record
	Mine    Record // what the reaction's ticket holds

	outcome byte
}

// refusal turns the outcomes that are failures into errors.
func refusal(written Written, err error) (Written, error) {
	switch written.outcome {
	case 'f':
		return Written{Path: written.Path}, ErrTooManyPages
	case 'd':
		return Written{Path: written.Path}, ErrDamaged
	}
	return written, err
}

// write is one call of a script that follows lua/write.lua.
type write struct {
	paths   []string // each page once
	namings []byte   // for each path
	pageOf  []int    // for each item, its page's index in paths
	keys    []string // the script's own
	args    []any    // likewise
}

func newWrite(items int) *write {
	return &write{paths: make([]string, 0, items), namings: make([]byte, 0, items), pageOf: make([]int, 0, items)}
}

// addItem notes the next item's page, and returns that page's position as Lua counts.
func (w *write) addItem(setup *setup, page Page) int {
	naming := byte('p')
	if moved := setup.rules.Resolve(page.Path); moved != page.Path {
		page.Path = moved
	} else if page.BySlug {
		naming = 's'
	}
	index := slices.Index(w.paths, page.Path)
	if index < 0 {
		index = len(w.paths)
		w.paths, w.namings = append(w.paths, page.Path), append(w.namings, naming)
	} else if w.namings[index] != naming {
		w.namings[index] = 'b'
	}
	w.pageOf = append(w.pageOf, index)
	return index + 1
}

// send runs the write that build makes. It returns a result for each item, and the script's own results.
func (s *Site) send(
	ctx context.Context, script *redis.Script, metric Metric, lane int, build func(*setup) (*write, error),
) (results []Written, own []string, err error) {
	options, now := &s.store.options, s.store.now()
	today := dayOf(now)
	writer := s.store.instance + "." + string(metric[0]) + strconv.Itoa(lane)
	batch := s.store.batches.Add(1) // the same on every try
	serialBefore := s.lookout.lastSerial()

	err = s.withSecret(ctx, func(setup *setup) error {
		w, err := build(setup)
		if err != nil {
			return err
		}
		keys := append([]string{s.keys.counts(), s.keys.allTime(metric), s.keys.day(metric, today)}, w.keys...)
		args := append(make([]any, 0, 8+len(w.paths)+len(w.args)), setup.stamp, writer, batch, now.Unix(),
			options.MaxPages, dayField(metric, today), (daysKept+1)*24*60*60, w.namings)
		reply, err := s.runGuarded(ctx, script, keys, append(appendAll(args, w.paths), w.args...))
		if err != nil {
			return err
		}
		lines := strings.Split(reply, "\n")
		serial, pageCount, edits := lines[0], lines[1], lines[2]
		outcomes, site, pages := lines[5], lines[6], lines[7:]
		s.store.recent.keep(setup, now, serial, site, w.paths, pages)
		results, own = w.results(outcomes, Record(site), pages), pages[len(w.paths):]
		if counted := strings.Count(outcomes, "c"); counted > 0 {
			s.writes(metric).Add(1)
			s.prepare(ctx, now, pastState{today, number(edits)}, number(pageCount))
			s.inspect(ctx, serialBefore, vitals{number(serial), number(pageCount), number(lines[3]), lines[4] == "1"}, now)
			if options.OnWrite != nil {
				options.OnWrite(s.name, counted)
			}
		}
		return nil
	})
	return results, own, err
}

// runGuarded runs a script that follows lua/guard.lua.
func (s *Site) runGuarded(ctx context.Context, script *redis.Script, keys []string, args []any) (string, error) {
	reply, err := writeFor(ctx, s.store.link, func(ctx context.Context, c redis.Cmdable) (string, error) {
		return script.Run(ctx, c, keys, args...).Text()
	})
	if err == nil && reply == "" {
		return "", errStale
	}
	return reply, err
}

func (w *write) results(outcomes string, site Record, pages []string) []Written {
	results := make([]Written, len(w.pageOf))
	for i, page := range w.pageOf {
		results[i] = Written{
			Path: w.paths[page], Page: Record(pages[page]), Site: site,
			Counted: outcomes[i] == 'c', outcome: outcomes[i],
		}
	}
	return results
}
