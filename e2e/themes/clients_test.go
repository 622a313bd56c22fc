package themes

import (
	"testing"

	"github.com/tally/tally/internal/testenv"
)

const clients = "testdata/clients"

func TestWalinePageViews(t *testing.T) {
	t.Run("it counts its own page once and only reads another", func(t *testing.T) {
		b := newBlog(t, clients, nil)
		for range 2 {
			b.visit("/hello/")
			b.shows([]string{"#here", "#other"}, "42", "700")
		}
		want := seeded
		want.hello++
		want.siteViews++
		b.holds(want)
	})
	testRefusedViews(t, clients, []string{"#here"}, "")
}

func TestWalineVotesGoToTheKindsInOrder(t *testing.T) {
	b := newBlog(t, clients, nil)
	votes := []string{".wl-reaction-votes"}
	b.visit("/reactions/")
	b.shows(votes, "12", "0", "25")

	b.Click(`document.querySelectorAll(".wl-reaction-votes")[0]`)
	b.shows(votes, "13", "0", "25")
	want := seeded
	want.likes++
	b.holds(want)

	b.Click(`document.querySelectorAll(".wl-reaction-votes")[2]`)
	b.shows(votes, "12", "0", "26")
	want = seeded
	want.loves++
	b.holds(want)
}

func TestOpenHeart(t *testing.T) {
	const (
		heart = `document.querySelector("open-heart")`
		count = heart + `.getAttribute("count")`
	)
	press := func(b *blog) {
		b.Click(heart)
		b.Expect(heart+`.ariaPressed === "true" && settled()`, true)
	}
	t.Run("a press is one love", func(t *testing.T) {
		b := newBlog(t, clients, nil)
		b.visit("/heart/")
		b.Expect(count, "25")
		press(b)
		b.Expect(count, "26")
		want := seeded
		want.loves++
		b.holds(want)
	})
	t.Run("a foreign origin keeps the true count", func(t *testing.T) {
		b := newBlog(t, clients, testenv.Settings{"TALLY_HOSTS": "other.test"})
		b.visit("/heart/")
		press(b)
		b.Expect(count, "25")
		b.holds(seeded)
	})
	t.Run("a reader past the limit keeps the true count", func(t *testing.T) {
		b := newBlog(t, clients, testenv.Settings{"TALLY_REACTION_LIMIT": "1/1h"})
		b.post("/react", `{"path": "/elsewhere/", "kind": "love"}`, new(any))
		b.visit("/heart/")
		press(b)
		b.Expect(count, "25")
		b.holds(seeded)
	})
	t.Run("no count shows while Redis is down", func(t *testing.T) {
		b := newBlog(t, clients, nil)
		b.redis.Kill()
		b.visit("/heart/")
		b.Expect(count, nil)
	})
}
