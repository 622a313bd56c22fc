package titles

import (
	"context"
	"time"

	"github.com/maypok86/otter/v2"

	"github.com/tally/tally/internal/page"
)

// examiner judges a site's pages, by comparing them with its landmarks.
type examiner struct {
	*client
	now       func() time.Time
	landmarks *otter.Cache[string, landmark]
}

func newExaminer(c *client, now func() time.Time) *examiner {
	return &examiner{c, now, otter.Must(&otter.Options[string, landmark]{
		MaximumSize:      500,
		ExpiryCalculator: otter.ExpiryWriting[string, landmark](time.Minute),
	})}
}

// landmark is a page that others are compared with. A failure is kept too, to spare a site that is down.
type landmark struct {
	page fetched
	err  error
}

func (e *examiner) homeLink() string { return page.URL("", e.site.Home) }

func (e *examiner) landmark(ctx context.Context, link string) (fetched, error) {
	found, _ := e.landmarks.Get(ctx, link, otter.LoaderFunc[string, landmark](func(ctx context.Context, link string) (landmark, error) {
		got, err := e.fetch(ctx, e.Origin()+link)
		return landmark{got, err}, nil
	}))
	return found.page, found.err
}
