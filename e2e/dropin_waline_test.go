package e2e

import (
	"net/http"
	"net/url"
	"testing"
)

func (c client) waline(path, counter, action string) answer {
	c.t.Helper()
	body := object{"path": path, "type": counter}
	if action != "" {
		body["action"] = action
	}
	return c.post("/api/article?lang=en-US", body)
}

func (c client) readWaline(paths, types string) answer {
	c.t.Helper()
	return c.get("/api/article?lang=en-US&path=" + url.QueryEscape(paths) + "&type=" + url.QueryEscape(types))
}

func (a answer) hasData(pages ...object) {
	a.t.Helper()
	a.shows(object{"errno": 0, "errmsg": "", "data": pages})
}

func TestWalineReadsPagesInTheOrderAsked(t *testing.T) {
	t.Parallel()
	c, _ := serveTheme(t, nil)
	c.waline("/b/", "time", "inc").hasData(object{"time": 1})
	c.waline("/b", "time", "").hasData(object{"time": 2})
	c.view("/a/", "ann").counts()
	c.readWaline("/b/,/unseen/,/a/,/b/", "time").hasData(object{"time": 2}, object{"time": 0}, object{"time": 1}, object{"time": 2})
}

func TestWalinesEncodedViewsAndDecodedReactionsAreOnePage(t *testing.T) {
	t.Parallel()
	c, _ := serveTheme(t, nil)
	const encoded, decoded = "/%E6%96%87%20a+b/", "/文 a+b/"
	c.waline(encoded, "time", "inc").hasData(object{"time": 1})
	c.waline(decoded, "reaction0", "").hasData(object{"reaction0": 1})
	c.readWaline(encoded+","+decoded, "time,reaction0").hasData(object{"time": 1, "reaction0": 1}, object{"time": 1, "reaction0": 1})
	c.hasViews(decoded, 1, 1)
	c.hasReactions(encoded, kinds(object{"like": 1}))
}

func TestWalinesSlotsAreTheKindsInOrder(t *testing.T) {
	t.Parallel()
	c, _ := serveTheme(t, settings{"TALLY_REACTIONS": "wow,🎉|like"})
	c.waline("/a/", "reaction1", "").hasData(object{"reaction1": 1})
	c.waline("/a/", "reaction1", "inc").hasData(object{"reaction1": 2})
	c.waline("/a/", "reaction2", "").hasData(object{"reaction2": 1})
	c.waline("/a/", "reaction3", "").walineError(400)
	c.hasReactions("/a/", object{"wow": 0, "🎉": 2, "like": 1})
	c.readWaline("/a/", "reaction0,reaction1,reaction2,reaction8").
		hasData(object{"reaction0": 0, "reaction1": 2, "reaction2": 1, "reaction8": 0})
}

func TestWalineTakesBackOnlyReactionsWithoutATicket(t *testing.T) {
	t.Parallel()
	c, _ := serveTheme(t, nil)
	c.react("/a/", "like", 1, "ann").counts()
	c.waline("/a/", "reaction0", "").hasData(object{"reaction0": 2})
	for range 2 {
		c.waline("/a/", "reaction0", "desc").hasData(object{"reaction0": 1})
	}
}

func TestWalineLowersNoViewsAndRefusesBadInput(t *testing.T) {
	t.Parallel()
	c, redis := serveTheme(t, nil)
	c.view("/a/", "ann").counts()
	changesNothing(t, redis, func() {
		c.waline("/a/", "time", "desc").walineError(403)
		c.waline("/a/", "time", "set").walineError(400)
		c.waline("", "time", "inc").walineError(400)
		for _, counter := range []string{"views", "like", "reaction", "reaction-1"} {
			c.waline("/a/", counter, "inc").walineError(400)
		}
		c.send(http.MethodPost, "/api/article", "{").walineError(400)
	})
}
