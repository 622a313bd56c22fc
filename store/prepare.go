package store

import (
	"context"
	"sync"
	"time"
)

const (
	// manyPages is where a search through a month may begin to take a tenth of a second.
	manyPages = 5000
	// usualDepth covers the lists that blogs show.
	usualDepth = 100
	// preparePause keeps an import, which is many edits in a row, from starting one after another.
	preparePause = time.Minute
)

// preparation has the sums of past days made before a reader needs them.
type preparation struct {
	mu       sync.Mutex
	rankings []Ranking
	done     pastState
	notUntil time.Time
}

// pastState changes whenever the sums go out of date.
type pastState struct {
	today Day
	edits int64
}

// Expect names the rankings that readers may ask for.
func (s *Site) Expect(rankings []Ranking) {
	s.preparation.mu.Lock()
	defer s.preparation.mu.Unlock()
	s.preparation.rankings = rankings
}

// prepare is told of each write. The first of a day, or after an edit, has a site with many pages try
// the expected rankings in the background. One that takes a long search then gets its sum.
func (s *Site) prepare(ctx context.Context, now time.Time, state pastState, pages int64) {
	p := &s.preparation
	p.mu.Lock()
	defer p.mu.Unlock()
	if pages < manyPages || state == p.done || now.Before(p.notUntil) {
		return
	}
	p.done, p.notUntil = state, now.Add(preparePause)
	go func(rankings []Ranking) {
		for _, ranking := range rankings {
			_, _ = s.Top(context.WithoutCancel(ctx), ranking, usualDepth) // if it fails, the first reader does the work
		}
	}(p.rankings)
}
