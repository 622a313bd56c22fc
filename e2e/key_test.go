package e2e

import (
	"strconv"
	"testing"
)

func TestWithAKeyServersNeedItAndPagesDoNot(t *testing.T) {
	t.Parallel()
	c, redis := serve(t, settings{"TALLY_API_KEY": apiKey, "TALLY_HOSTS": "blog.test"})
	c.withKey().view("/a/", "ann").counts()
	c.onPage("https://blog.test").view("/a/", "bob").counts()
	changesNothing(t, redis, func() {
		for _, stranger := range []client{c, c.with("Authorization", "Bearer wrong")} {
			stranger.view("/a/", "cy").refuses(403, "key_required", "TALLY_API_KEY")
			stranger.react("/a/", "like", 1, "cy").refuses(403, "key_required", "TALLY_API_KEY")
		}
	})
	c.get("/views").shows(object{"sitePv": 2})
}

func TestWithAKeyAndNoHostsOnlyTheOwnersServerWrites(t *testing.T) {
	t.Parallel()
	c, _ := serve(t, settings{"TALLY_API_KEY": apiKey})
	c.onPage("https://blog.test").view("/a/", "ann").refuses(403, "foreign_origin")
	c.view("/a/", "ann").refuses(403, "key_required")
	c.withKey().view("/a/", "ann").shows(object{"counted": true, "views": 1})
}

func TestOwnersServerCountsForThousandsOfReadersEachUnderTheirOwnLimit(t *testing.T) {
	t.Parallel()
	const readers = 2000
	c, _ := serve(t, settings{"TALLY_API_KEY": apiKey})
	server := c.withKey()
	like := func(reader int) answer {
		return server.post("/react", object{"slug": 1042, "kind": "like", "ticket": strconv.Itoa(reader), "ip": address(reader)})
	}
	concurrently(t, readers, func(i int) {
		server.post("/view", object{"slug": 1042, "ip": address(i), "userAgent": firefox}).counts()
		like(i).counts()
	})
	server.get("/views?slugs=1042&include=reactions").
		shows(object{"views": object{"1042": readers}, "reactions": object{"1042": kinds(object{"like": readers})}})

	for range 20 {
		like(readers).succeeds()
	}
	like(readers).refuses(429, "rate_limited")
	like(readers + 1).counts()
}

func TestGuardsUseTheNamedReaderOnlyWithTheKey(t *testing.T) {
	t.Parallel()
	c, _ := serve(t, settings{"TALLY_API_KEY": apiKey, "TALLY_HOSTS": "blog.test", "TALLY_BLOCKED": "203.0.113.9"})
	blocked := object{"path": "/a/", "visitor": "ann", "ip": "203.0.113.9"}
	bot := object{"path": "/a/", "visitor": "bob", "userAgent": googlebot}
	c.withKey().post("/view", blocked).refuses(403, "blocked")
	c.withKey().post("/view", bot).shows(object{"reason": "bot"})
	c.withKey().post("/view", object{"path": "/a/", "ip": "somewhere"}).refuses(400, "bad_request", "ip")
	c.onPage("https://blog.test").post("/view", blocked).counts()
	c.onPage("https://blog.test").post("/view", bot).counts()
}
