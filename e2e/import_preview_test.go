package e2e

import (
	"fmt"
	"net"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/tally/tally/internal/testenv"
)

func TestImportPreviewNamesItsSiteAndShowsEveryFigure(t *testing.T) {
	t.Parallel()
	c, redis := serveAdmin(t, settings{"TALLY_SITES": "docs=docs.test"})
	const file = "url,views,visitors,like\n/a/,5,3,2\n/b/,0,n/a,4\nhttp://localhost/a/,9,9,9\n"
	preview := object{
		"site": "docs", "views": 5, "visitors": 3, "reactions": object{"like": 6},
		"changes": []object{
			{"path": "/a/", "from": 0, "to": 5, "visitors": object{"from": 0, "to": 3}, "reactions": object{"like": object{"from": 0, "to": 2}}},
			{"path": "/b/", "from": 0, "to": 0, "visitors": object{"from": 0, "to": 0}, "reactions": object{"like": object{"from": 0, "to": 4}}},
		},
		"otherHosts": []object{{"host": "localhost", "rows": 1, "views": 9, "taken": false}},
		"noteCodes":  []object{{"code": "site_visitors_at_least"}},
		"skipped": []object{{
			"where": "line 3", "reason": `column "visitors": "n/a" is not a number`, "code": "not_a_number", "line": 3, "column": "visitors", "value": "n/a",
		}},
	}
	changesNothing(t, redis, func() {
		c.asOwner().upload("site=docs&dryRun=true", file).shows(object{"conflict": object{"overlaps": []object{}, "hosts": true}})
		c.asOwner().upload("site=docs", file).refuses(409, "conflict", "hosts")
		c.asOwner().upload("site=docs&hosts=none&dryRun=true", file).shows(preview)
	})
	c.asOwner().upload("site=docs&hosts=none", file).shows(preview)
	c.onPage("https://docs.test").get("/views?paths=/a/&include=uniques").
		shows(object{"views": object{"/a/": 5}, "uniques": object{"/a/": 3}, "sitePv": 5, "siteUv": 3})
}

func TestImportChangesWhatItsPreviewShowedOrNothing(t *testing.T) {
	t.Parallel()
	c, redis := serveAdmin(t, settings{"TALLY_SITES": "docs=docs.test"})
	owner := c.asOwner()
	const file = "path,views\n/a/,5\n"
	planOf := func(query string) string {
		return fmt.Sprint(query, "&plan=", owner.upload(query+"&dryRun=true", file).field("plan"))
	}

	plan := planOf("name=old")
	c.view("/a/", "ann").counts()
	changesNothing(t, redis, func() {
		owner.upload(plan, "path,views\n/a/,6\n").refuses(409, "plan_changed")
		owner.upload(plan+"&site=docs", file).refuses(409, "plan_changed")
	})
	owner.upload(plan, file).shows(object{"views": 5})

	plan = planOf("name=new&replace=old")
	owner.upload("name=old", "path,views\n/a/,5\n/b/,70\n").succeeds() // from another tab
	changesNothing(t, redis, func() { owner.upload(plan, file).refuses(409, "plan_changed") })
	owner.upload(planOf("name=new&replace=old"), file).shows(object{"views": -70, "withdrawn": []string{"old"}})
}

func TestImportCommandKeepsToThePlanOfItsDryRun(t *testing.T) {
	m := newMover(t)
	m.write("old.csv", "path,visitors,like,dislike,love,clap", "/a/,2,4,0,1,9")
	preview := m.imports("old.csv", "--dry-run")
	mentions(t, preview, `into site "default"`, "/a/  clap 0 -> 9, like 0 -> 4, love 0 -> 1, uniques 0 -> 2", "+0 views, +2 visitors and +14 reactions")
	plan := "--plan=" + regexp.MustCompile(`--plan (\w+)`).FindStringSubmatch(preview)[1]

	m.imports("old.csv", plan)
	m.reader().view("/a/", "ann").shows(object{"views": 1, "uniques": 3, "reactions": kinds(object{"like": 4, "love": 1, "clap": 9})})
	m.write("old.csv", "path,like,dislike,love,clap", "/a/,5,0,1,9")
	mentions(t, m.isRefused("old.csv", "--lower", plan), "changed since the preview")
}

func TestImportAsksAboutAColumnInWordsThatFitTheAsker(t *testing.T) {
	m := newMover(t)
	const file = "path,active_visitors\n/a/,5"
	m.write("old.csv", file)
	mentions(t, m.isRefused("old.csv"), "--views-column", "--visitors-column")

	owner := m.with("TALLY_ADMIN_TOKEN", adminToken).reader().asOwner()
	question := owner.upload("dryRun=true", file)
	question.refuses(400, "which_column")
	question.compare([]any{"views", []any{"path", "active_visitors"}}, []any{question.field("needs"), question.field("columns")})
	for _, file := range []string{file, "<urlset/>", "Dear reader", "post,views\nhello,1\n", "site,path,title,views,uniques\na,/,,1,1\nb,/,,1,1\n"} {
		omits(t, string(owner.upload("", file).body), "--")
	}
	owner.upload("visitorsColumn=2", file).shows(object{"views": 0, "visitors": 5})
}

// slowImport is a server far from its Redis, a file that takes it many steps, and a test of whether some are done.
func slowImport(t *testing.T) (owner client, redis *testenv.Redis, file string, hasBegun func() bool) {
	redis = testenv.StartRedis(t)
	owner = serveFrom(t, startRelay(t, redis, 30*time.Millisecond).url, settings{"TALLY_ADMIN_TOKEN": adminToken}).asOwner()
	return owner, redis, "path,views\n" + strings.Join(numbered("/p%d/,3\n", 5000), ""), func() bool {
		return redis.Client.HLen(t.Context(), "tally:{default}:imports:table").Val() > 0
	}
}

func TestImportThatIsAbandonedChangesAllOrNothing(t *testing.T) {
	t.Parallel()
	owner, redis, file, hasBegun := slowImport(t)
	send := func(part string) net.Conn {
		conn, err := net.Dial("tcp", strings.TrimPrefix(owner.tally.URL, "http://"))
		if err != nil {
			t.Fatal(err)
		}
		fmt.Fprintf(conn, "POST /admin/api/import HTTP/1.1\r\nHost: tally\r\nAuthorization: Bearer %s\r\nContent-Length: %d\r\n\r\n%s", adminToken, len(file), part)
		return conn
	}

	changesNothing(t, redis, func() {
		conn := send(strings.TrimSuffix(file, "/p4999/,3\n"))
		defer conn.Close()
		_ = conn.(*net.TCPConn).CloseWrite()
		_, _ = conn.Read(make([]byte, 1)) // the refusal
	})

	conn := send(file)
	testenv.Eventually(t, "the import to begin", hasBegun)
	conn.Close()
	testenv.Eventually(t, "the import to end", func() bool { return owner.upload("dryRun=true", file).field("code") != "busy" })
	owner.upload("dryRun=true", file).shows(object{"changedPages": 0})
}

func TestImportSaysWhetherItHadBegunWhenRedisStopped(t *testing.T) {
	t.Parallel()
	owner, redis, file, hasBegun := slowImport(t)
	answered := make(chan answer)
	go func() { answered <- owner.upload("", file) }()
	testenv.Eventually(t, "the import to begin", hasBegun)
	redis.Do("SAVE")
	redis.Kill()

	during, after := <-answered, owner.upload("", file)
	during.refuses(503, "unavailable", "in part")
	after.refuses(503, "unavailable")
	during.compare([]any{true, nil}, []any{during.field("begun"), after.field("begun")})

	redis.Start()
	testenv.Eventually(t, "Redis to be used again", func() bool { return owner.upload("dryRun=true", file).status == 200 })
	if left := owner.upload("", file).field("changedPages"); fmt.Sprint(left) == "0" || fmt.Sprint(left) == "5000" {
		t.Errorf("%v pages were left, want some", left)
	}
	owner.hasViews("/p4999/", 3, 15000)
}
