package e2e

import "testing"

func TestTodaysFiguresComeWithTheSitesTotals(t *testing.T) {
	t.Parallel()
	given := settings{"TALLY_TIMEZONE": zoneAtNoon(), "TALLY_SITES": "docs=docs.test"}
	c, redis := serve(t, given)
	c.get("/views").shows(object{"todayPv": 0, "todayUv": 0})
	c.view("/a/", "ann").shows(object{"todayPv": 1, "todayUv": 1})
	c.view("/b/", "ann").counts()
	c.view("/b/", "").counts()

	today := object{"todayPv": 4, "todayUv": 2}
	c.view("/a/", "bob").shows(today)
	c.view("/a/", "bob").shows(today)
	c.with("User-Agent", "Googlebot/2.1").view("/a/", "cy").shows(today)
	c.react("/a/", "like", 1, "ticket").counts()
	c.get("/views").shows(today)
	serveFrom(t, redis.URL(), given).post("/views", object{"paths": []string{"/a/"}}).shows(today)
	c.get("/views?site=docs").shows(object{"todayPv": 0, "todayUv": 0})
}
