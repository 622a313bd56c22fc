package e2e

import (
	"net/http"
	"net/url"
	"testing"
)

const (
	redHeart  = "\u2764\uFE0F"
	bareHeart = "\u2764"
)

func (c client) openHeart(path, body string) answer {
	c.t.Helper()
	return c.send(http.MethodPost, "/openheart"+path, body)
}

func (a answer) hasHearts(want map[string]int) {
	a.t.Helper()
	var got map[string]int
	a.into(&got)
	a.compare(want, got)
}

func TestOpenHeartsEmojiAreTheDefaultKinds(t *testing.T) {
	t.Parallel()
	c, _ := serveTheme(t, nil)
	hearts, native := map[string]int{redHeart: 0, "👍": 0, "👎": 0, "👏": 0}, kinds(nil)
	c.get("/openheart/posts/a/").hasHearts(hearts)
	for emoji, kind := range map[string]string{redHeart: "love", "👍": "like", "👎": "dislike", "👏": "clap"} {
		hearts[emoji], native[kind] = 1, 1
		if emoji == redHeart {
			hearts[bareHeart] = 1
		}
		c.openHeart("/posts/a/", emoji).hasHearts(hearts)
		c.hasReactions("/posts/a/", native)
	}
	c.get("/openheart/posts/a").hasHearts(hearts)
	c.hasViews("/posts/a/", 0, 0)
}

func TestOpenHeartNamesPagesAsTheNativeRoutesDo(t *testing.T) {
	t.Parallel()
	c, _ := serveTheme(t, nil)
	for sent, page := range map[string]string{"/": "/", "/%E6%96%87/index.html": "/文/", "/Why%3F/": "/Why%3F/", "/100%2525/": "/100%2525/"} {
		c.openHeart(sent, "👍").succeeds()
		c.hasReactions(page, kinds(object{"like": 1}))
	}
}

func TestOpenHeartIgnoresWhatTrailsTheEmoji(t *testing.T) {
	t.Parallel()
	c, _ := serveTheme(t, nil)
	for i, body := range []string{redHeart, bareHeart, redHeart + "\n", redHeart + "=", bareHeart + " thanks", redHeart + "👍"} {
		c.openHeart("/a/", body).shows(object{redHeart: i + 1, bareHeart: i + 1, "👍": 0})
	}
	form := c.with("Content-Type", "application/x-www-form-urlencoded")
	form.openHeart("/a/", url.QueryEscape("👍")+"=").shows(object{"👍": 1})
	form.openHeart("/a/", "👍").shows(object{"👍": 2}) // as curl -d sends it
	c.openHeart("/a/", "👍\uFE0F").shows(object{"👍": 3})
}

func TestOpenHeartRefusesOtherEmoji(t *testing.T) {
	t.Parallel()
	c, redis := serveTheme(t, nil)
	c.view("/a/", "ann").counts()
	changesNothing(t, redis, func() {
		for _, body := range []string{"", "=", "like", "🎉", "x👍", "\xff", "👍🏽", redHeart + "\u200D🔥", bareHeart + "\u200D🩹"} {
			c.openHeart("/a/", body).plainError(400)
		}
	})
}

func TestOpenHeartOffersOnlyConfiguredKinds(t *testing.T) {
	t.Parallel()
	const onFire = redHeart + "\u200D🔥"
	c, _ := serveTheme(t, settings{"TALLY_REACTIONS": "like,wow,🎉," + onFire})
	c.openHeart("/a/", "🎉").succeeds()
	c.openHeart("/a/", onFire).hasHearts(map[string]int{"👍": 0, "🎉": 1, onFire: 1, bareHeart + "\u200D🔥": 1})
	c.openHeart("/a/", redHeart).plainError(400)
	c.hasReactions("/a/", object{"like": 0, "wow": 0, "🎉": 1, onFire: 1})
}

func TestOpenHeartKeepsTheParametersThatNameAPage(t *testing.T) {
	t.Parallel()
	c, _ := serveTheme(t, settings{"TALLY_KEEP_QUERY": "id"})
	for sent, page := range map[string]string{"/?p=12": "/?p=12", "/?p=13&utm_source=feed": "/?p=13", "/a/?id=a%26b": "/a/?id=a%26b", "/?s=tea": "/"} {
		c.openHeart(sent, "👍").shows(object{"👍": 1})
		c.get("/openheart" + sent).shows(object{"👍": 1})
		c.hasReactions(page, kinds(object{"like": 1}))
	}
}

func TestOpenHeartWithNoOriginCountsOnlyAfterAReadFromTheSite(t *testing.T) {
	t.Parallel()
	c, _ := serve(t, settings{"TALLY_HOSTS": "blog.test"})
	press := func(page string, status int) {
		t.Helper()
		if a := c.onPage("null").send(http.MethodPost, "/openheart"+page, "👍"); a.status != status {
			a.fail(status)
		}
	}
	press("/a/", http.StatusForbidden)
	c.onPage("https://fork.test").get("/openheart/a/").succeeds()
	press("/a/", http.StatusForbidden)
	c.onPage("https://blog.test").get("/openheart/a/").succeeds()
	press("/b/", http.StatusForbidden)
	press("/a/", http.StatusOK)
}
