package archive

import (
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/tally/tally/store"
)

// maxChanges bounds the paths noted for one site. Past it, the next sync copies everything.
const maxChanges = 10_000

// Changes notes what the next sync must copy. Its zero value is ready, and no method waits for the database.
type Changes struct {
	mu    sync.Mutex
	sites map[string]*changed
}

// changed is one site's changes.
type changed struct {
	everything bool
	paths      map[ranking]map[string]struct{}
	size       int
}

// Wrote is for store.Options.OnWrite.
func (c *Changes) Wrote(site string, metric store.Metric, day store.Day, paths []string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	what, r := c.of(site), ranking{metric, day}
	if what.everything {
		return
	}
	if what.paths[r] == nil {
		what.paths[r] = map[string]struct{}{}
	}
	for _, path := range paths {
		if _, noted := what.paths[r][path]; !noted {
			what.paths[r][strings.Clone(path)] = struct{}{}
			what.size++
		}
	}
	if what.size > maxChanges {
		*what = changed{everything: true}
	}
}

// Edited is for store.Options.OnEdit.
func (c *Changes) Edited(site string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	*c.of(site) = changed{everything: true}
}

func (c *Changes) of(site string) *changed {
	if c.sites == nil {
		c.sites = map[string]*changed{}
	}
	if c.sites[site] == nil {
		c.sites[site] = &changed{paths: map[ranking]map[string]struct{}{}}
	}
	return c.sites[site]
}

func (c *Changes) take() (sites map[string]*changed) {
	c.mu.Lock()
	defer c.mu.Unlock()
	sites, c.sites = c.sites, nil
	return sites
}

func (c changed) pages() (paths []string) {
	for _, set := range c.paths {
		paths = slices.AppendSeq(paths, maps.Keys(set))
	}
	slices.Sort(paths)
	return slices.Compact(paths)
}

func (c changed) days() (days []store.Day) {
	for r := range c.paths {
		if !slices.Contains(days, r.day) {
			days = append(days, r.day)
		}
	}
	return days
}
