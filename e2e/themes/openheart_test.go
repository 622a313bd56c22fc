package themes

import (
	"testing"

	"github.com/tally/tally/internal/testenv"
)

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
	t.Run("a heart without its selector, and each ?p= page, has its own count", func(t *testing.T) {
		b := newBlog(t, clients, nil)
		b.visit("/hearts/")
		press(b)
		b.Expect(`[...document.querySelectorAll("open-heart")].map(heart => heart.getAttribute("count"))`, []string{"1", "0", "0", "25"})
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
