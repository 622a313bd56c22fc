package e2e

import (
	"fmt"
	"net/http"
	"net/url"
	"strings"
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

func TestWalineListsMayHaveCommasInTheirPaths(t *testing.T) {
	t.Parallel()
	c, _ := serveTheme(t, nil)
	paths := []string{"/posts/hello,-world/", "post-1", "post-2", "/a,b,c.html", "https://blog.test/1,000", "/b", "/x%2C/"}
	var want []object
	for i, path := range paths {
		for range i + 1 {
			c.view(path, "").counts()
		}
		want = append(want, object{"time": i + 1})
	}
	c.readWaline(strings.Join(paths, ","), "time").hasData(want...)
}

func TestWalineReadsAThousandLongChinesePaths(t *testing.T) {
	t.Parallel()
	c, _ := serveTheme(t, nil)
	for pages, characters := range map[int]int{300: 60, 1000: 12} {
		paths, want := make([]string, pages), make([]object, pages)
		for i := range paths {
			paths[i], want[i] = fmt.Sprintf("/posts/%s%d/", url.PathEscape(strings.Repeat("茶", characters)), i), object{"time": 0}
			if i%7 == 0 {
				c.view(paths[i], "").counts()
				want[i]["time"] = 1
			}
		}
		list := strings.Join(paths, ",")
		c.readWaline(list, "time").hasData(want...)
		c.get("/article?path=" + url.QueryEscape(list)).succeeds()
	}
	c.readWaline(strings.Repeat("/a/,", 1000)+"/a/", "time").walineError(400)
}

func TestWaline2GetsBareNumbers(t *testing.T) {
	t.Parallel()
	c, _ := serveTheme(t, nil)
	is := func(a answer, want string) {
		t.Helper()
		a.succeeds()
		a.compare(want, string(a.body))
	}
	is(c.post("/article", object{"path": "/a/", "type": "time", "action": "inc"}), `1`)
	is(c.post("/article", object{"path": "/a/", "type": "reaction1"}), `{"reaction1":1}`)
	is(c.get("/article?path=/a/&type=time"), `1`)
	is(c.get("/article?path=/b/,/a/&type=time"), `[0,1]`)
	is(c.get("/article?path=/a/&type=reaction1"), `{"reaction1":1}`)
	is(c.get("/article?path=/a/,/b/&type=time,reaction1"), `[{"time":1,"reaction1":1},{"time":0,"reaction1":0}]`)
}
