package e2e

import (
	"fmt"
	"strconv"
	"testing"

	"github.com/tally/tally/internal/testenv"
)

func TestTheOwnerSeesWhatWasNotCounted(t *testing.T) {
	t.Parallel()
	port, page := fmt.Sprint(testenv.FreePort(t)), `/a "b"=c\d/`
	given := settings{
		"TALLY_TRUSTED_PROXIES": "127.0.0.1", "TALLY_ADMIN_TOKEN": adminToken, "TALLY_TIMEZONE": zoneAtNoon(), "TALLY_BLOCKED": address(2),
	}
	other, redis := serve(t, given)
	given["TALLY_METRICS_PORT"] = port
	c := serveFrom(t, redis.URL(), given)
	script := c.proxying(address(1))
	for i := range 110 {
		script.view(page, strconv.Itoa(i)).succeeds()
	}
	script.view(page, "ann").shows(object{"counted": false, "reason": "challenge", "views": 10})
	script.post("/api/article", object{"path": page}).shows(object{"data": []object{{"time": 10}}})
	c.view(page, "0").shows(object{"reason": "repeat"})
	c.with("User-Agent", googlebot).view(page, "bot").shows(object{"reason": "bot"})
	c.proxying(address(2)).view(page, "bob").refuses(403, "blocked")
	c.view("", "bob").refuses(400, "bad_request")

	name := script.view(page, "ann").field("path")
	today := object{
		"reasons": object{"challenge": 102, "allowance": 1, "repeat": 1, "bot": 1, "blocked": 1},
		"pages":   []object{{"path": name, "count": 103}},
	}
	c.asOwner().get("/admin/api/uncounted").shows(today)
	c.view("/other/", "cy").counts() // which takes the tally to Redis
	c.asOwner().get("/admin/api/uncounted").shows(today)
	other.asOwner().get("/admin/api/uncounted").shows(today)

	mentions(t, scrape(t, port), `tally_uncounted_today{reason="challenge",site="default"} 102`,
		fmt.Sprintf(`tally_past_allowance_today{path=%q,site="default"} 103`, name))
	mentions(t, c.tally.Log(), "a few addresses", "TALLY_TRUSTED_PROXIES")
	mentions(t, string(c.asOwner().get("/admin/api/alerts").body), "a few addresses", "TALLY_CROWDS")
	omits(t, string(other.asOwner().get("/admin/api/alerts").body), "a few addresses")
}

func TestTheOwnersServerHasNoLimitUnlessItNamesAReader(t *testing.T) {
	t.Parallel()
	c, _ := serve(t, settings{"TALLY_API_KEY": apiKey, "TALLY_TRUSTED_PROXIES": "127.0.0.1"})
	server := c.proxying(address(1)).withKey()
	concurrently(t, 1100, func(i int) {
		server.view("/a/", strconv.Itoa(i)).counts()
		server.react("/a/", "like", 1, strconv.Itoa(i)).counts()
	})
	for i := range 10 {
		server.post("/view", object{"path": "/b/", "visitor": strconv.Itoa(i), "ip": address(2)}).counts()
	}
	server.post("/view", object{"path": "/b/", "visitor": "ann", "ip": address(2)}).shows(object{"reason": "challenge"})
}

func TestWithAKeyTheHomePagesHostMayWriteOnlyIfItIsListed(t *testing.T) {
	t.Parallel()
	const home = "http://blog.test" // never read: nothing here asks for a title
	c, _ := serve(t, settings{"TALLY_API_KEY": apiKey, "TALLY_SITE_URL": home})
	c.onPage(home).view("/a/", "ann").refuses(403, "foreign_origin", "TALLY_HOSTS")
	c.withKey().view("/a/", "ann").counts()
}
