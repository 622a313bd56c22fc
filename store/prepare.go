package store

import "context"

const (
	// manyPages is where a search through a month may begin to take a tenth of a second.
	manyPages = 5000
	// usualDepth covers the lists that blogs show.
	usualDepth = 100
)

// Expect names the rankings that readers may ask for. It must be called before the first write.
func (s *Site) Expect(rankings []Ranking) { s.expected = rankings }

// prepare is told of each write. Once a day on a site with many pages, it tries the expected
// rankings in the background, so that one which needs a sum of past days has it before a reader asks.
func (s *Site) prepare(ctx context.Context, today Day, pages int64) {
	if pages < manyPages || s.preparedFor.Swap(today) == today {
		return
	}
	go func() {
		for _, ranking := range s.expected {
			_, _ = s.Top(context.WithoutCancel(ctx), ranking, usualDepth) // if it fails, the first reader does the work
		}
	}()
}
