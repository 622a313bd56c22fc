package store

import (
	"context"
	"math"
	"slices"

	"github.com/redis/go-redis/v9"
)

// longSearch is how many members a search reads in about 20 ms. Longer ones take turns, which bounds their memory.
const longSearch = 50_000

// search finds the exact top of a weighted sum of sorted sets, and reads no further than it must to prove it.
//
// It reads down all the sets in step, and adds up what it sees of each page. Once no page
// further down could reach the top, it looks up what it has missed of those that still might.
type search struct {
	*descent
	site *Site
	sets redis.ZStore
	keep func(path string) bool
	n    int

	pages   []sighting
	indexOf map[string]int
	isLong  bool
	// slipped is the most that a page not seen in the first set may have there. That set is
	// today's, where a view can lift a page past the cursor between one stretch and the next.
	slipped float64
}

// sighting is what is known of a page.
type sighting struct {
	path   string
	score  float64
	seenIn uint64 // the sets that the score covers
}

const everySet = ^uint64(0)

func (s *Site) newSearch(sets redis.ZStore, ranking Ranking, n int) *search {
	const spare = 20 // for the home page and others that keep leaves out
	first := n + spare
	if len(sets.Keys) > 1 {
		first += n // the sets differ in order
	}
	if ranking.KeepsFew {
		first = max(first, chunk/len(sets.Keys))
	}
	return &search{
		descent: newDescent(s.store.link, sets, 0, first),
		site:    s, sets: sets, keep: ranking.Keep, n: n, indexOf: map[string]int{},
	}
}

func (s *search) run(ctx context.Context) ([]Ranked, error) {
	top, proved, err := s.stepWithin(ctx, longSearch)
	if proved || err != nil {
		return top, err
	}
	s.isLong = true
	turn := s.site.store.longSearches
	if err := turn.Acquire(ctx, 1); err != nil {
		return nil, unavailable(err)
	}
	defer turn.Release(1)
	top, _, err = s.stepWithin(ctx, math.MaxInt)
	return top, err
}

// stepWithin reads on until the top is proved, or the next step would take it past so many members in all.
func (s *search) stepWithin(ctx context.Context, members int) (top []Ranked, proved bool, err error) {
	for !proved && err == nil && s.read+s.stretch*len(s.open()) <= members {
		isFirst := s.read == 0
		if err = s.next(ctx, s.note); err != nil {
			break
		}
		if today := s.cursors[0]; isFirst && !today.ended {
			s.slipped = max(0, today.weight*today.last.Score)
		}
		top, proved, err = s.prove(ctx)
	}
	return top, proved, err
}

func (s *search) note(from *cursor, path string, score float64) {
	if i, known := s.indexOf[path]; !known && s.keep(path) {
		s.indexOf[path] = len(s.pages)
		s.pages = append(s.pages, sighting{path, score, from.bit})
	} else if known && s.pages[i].seenIn&from.bit == 0 { // a view meanwhile can push a page into the next stretch too
		s.pages[i].score += score
		s.pages[i].seenIn |= from.bit
	}
}

// prove returns the top, unless it needs more of the sets, or reading on is cheaper than looking up.
func (s *search) prove(ctx context.Context) (top []Ranked, proved bool, err error) {
	open := s.open()
	for {
		var bar Ranked // what a page must beat
		if top = s.leaders(); len(top) == s.n {
			bar = top[s.n-1]
		}
		if len(open) > 0 && byRank(bar, ceiling(open)) > 0 {
			return nil, false, nil
		}
		doubtful := s.doubtful(open, bar)
		switch {
		case len(doubtful) == 0:
			return top, true, nil
		case len(open) > 0 && len(doubtful) > s.n+s.stretch:
			return nil, false, nil
		}
		// A score can fall here, since reactions taken back leave a day below 0. So it all has to be checked again.
		if err := s.site.sumScores(ctx, s.sets, doubtful); err != nil {
			return nil, false, err
		}
		for _, page := range doubtful {
			s.pages[s.indexOf[page.Path]] = sighting{page.Path, page.Score, everySet}
		}
	}
}

// leaders returns the n pages that are ahead so far, without sorting them all.
func (s *search) leaders() (top []Ranked) {
	var bar Ranked
	for _, page := range s.pages {
		if page.score < bar.Score || (page.score == bar.Score && page.path < bar.Path) {
			continue
		}
		if top = append(top, Ranked{Path: page.path, Score: page.score}); len(top) > 2*s.n {
			if top = best(top, s.n); len(top) == s.n {
				bar = top[s.n-1]
			}
		}
	}
	return best(top, s.n)
}

// ceiling is the best that a page not yet seen can do.
func ceiling(open []*cursor) Ranked {
	page := Ranked{Path: open[0].last.Path}
	for _, c := range open {
		page.Path, page.Score = min(page.Path, c.last.Path), page.Score+c.weight*c.last.Score
	}
	return page
}

// gap is a set in which a page may have a score that has not been seen.
type gap struct {
	bit  uint64
	most float64 // that score, weighted
}

func (s *search) gaps(open []*cursor) (gaps []gap) {
	for i, c := range s.cursors {
		switch {
		case i == 0 && s.slipped > 0:
			gaps = append(gaps, gap{c.bit, s.slipped})
		case slices.Contains(open, c):
			gaps = append(gaps, gap{c.bit, c.weight * c.last.Score})
		case !c.ended: // what is left of it is 0 or less
			gaps = append(gaps, gap{c.bit, 0})
		}
	}
	return gaps
}

// doubtful returns the pages that may reach the bar, and whose score is not certain.
func (s *search) doubtful(open []*cursor, bar Ranked) (pages []Ranked) {
	gaps := s.gaps(open)
	for _, page := range s.pages {
		atBest, certain := Ranked{Path: page.path, Score: page.score}, true
		for _, gap := range gaps {
			if page.seenIn&gap.bit == 0 {
				atBest.Score, certain = atBest.Score+gap.most, false
			}
		}
		if !certain && atBest.Score > 0 && byRank(atBest, bar) <= 0 {
			pages = append(pages, atBest)
		}
	}
	return pages
}

// sumScores sets each page's score to its weighted sum over the sets.
func (s *Site) sumScores(ctx context.Context, sets redis.ZStore, pages []Ranked) error {
	for pages := range slices.Chunk(pages, min(chunk, tripSize/len(sets.Keys))) {
		paths := PathsOf(pages)
		scores, err := each(ctx, s.store.link, sets.Keys, func(ctx context.Context, p redis.Pipeliner, key string) reply[[]float64] {
			return p.ZMScore(ctx, key, paths...)
		})
		if err != nil {
			return err
		}
		for i := range pages {
			pages[i].Score = 0
			for set, weight := range sets.Weights {
				pages[i].Score += weight * scores[set][i]
			}
		}
	}
	return nil
}
