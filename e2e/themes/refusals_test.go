package themes

import (
	"testing"

	"github.com/tally/tally/internal/testenv"
)

// otherSite is where a test uses up the reader's limit without touching the blog's counts.
const otherSite = "other=other.test"

// testRefusedViews checks what /hello/ shows when Tally will not count it, and that it shows nothing without Redis.
func testRefusedViews(t *testing.T, dir string, numbers []string, want ...string) {
	t.Run("a foreign origin counts nothing and shows no false number", func(t *testing.T) {
		b := newBlog(t, dir, testenv.Settings{"TALLY_HOSTS": "other.test"})
		b.visit("/hello/")
		b.TakeErrors() // most clients leave a refusal uncaught
		b.shows(numbers, want...)
		b.holds(seeded)
	})
	t.Run("a reader past the view limit counts nothing and sees no false number", func(t *testing.T) {
		b := newBlog(t, dir, testenv.Settings{"TALLY_VIEW_LIMIT": "1/1h", "TALLY_SITES": otherSite})
		b.post("/view", `{"path": "/elsewhere/", "site": "other"}`, new(any))
		b.visit("/hello/")
		b.TakeErrors()
		b.shows(numbers, want...)
		b.holds(seeded)
	})
	t.Run("no number shows while Redis is down", func(t *testing.T) {
		b := newBlog(t, dir, nil)
		b.redis.Kill()
		b.visit("/hello/")
		b.TakeErrors()
		b.shows(numbers, make([]string, len(want))...)
	})
}

// testRefusedReads is for clients that read a count before they add to it.
func testRefusedReads(t *testing.T, dir string, numbers []string) {
	t.Run("no number shows past the read limit", func(t *testing.T) {
		b := newBlog(t, dir, testenv.Settings{"TALLY_READ_LIMIT": "1/1h", "TALLY_SITES": otherSite})
		b.post("/views", `{"site": "other"}`, new(any))
		b.visit("/hello/")
		b.TakeErrors()
		b.shows(numbers, make([]string, len(numbers))...)
	})
}
