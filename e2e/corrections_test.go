package e2e

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/tally/tally/internal/testenv"
)

// owns runs one of the owner's commands, wants this exit code, and returns all that it printed.
func owns(t *testing.T, given settings, code int, line string) string {
	t.Helper()
	command := testenv.NewTally(t, given, strings.Fields(line)...)
	if got := command.Run(); got != code {
		t.Errorf("tally %s: exit code %d, want %d", line, got, code)
	}
	return command.Log() + command.Output()
}

func TestTheOwnersEverydayJobs(t *testing.T) {
	t.Parallel()
	redis := testenv.StartRedis(t, "--requirepass", "hunter2")
	env := settings{"REDIS_URL": "redis://:hunter2@" + redis.Addr, "TALLY_REPEAT_WINDOW": "0"}
	c := connect(t, testenv.StartTally(t, env))

	said := owns(t, env, 0, "set /died 18815 like=3")
	mentions(t, said, redis.Addr, `"default"`, "/died/: views went from 0 to 18815")
	omits(t, said, "hunter2")
	c.view("/died/", "").shows(object{"views": 18816, "sitePv": 18816})

	for path := range strings.FieldsSeq(strings.Repeat("/old/ ", 10) + "/new/ /new/ /tags/go/ /spam/1/ /spam/2/") {
		c.view(path, "").counts()
	}
	owns(t, env, 0, "merge https://example.com/old /new")
	c.get("/views?paths=/new/,/old/,/unread/").shows(object{"views": object{"/new/": 12, "/old/": 12, "/unread/": 0}})

	owns(t, env, 0, "hide /tags/*")
	mentions(t, owns(t, env, 1, "delete /spam/*"), "--yes", "/spam/1/")
	mentions(t, owns(t, env, 0, "top"), "/spam/1/")
	owns(t, env, 0, "delete /spam/* --yes")
	c.get("/top").shows(object{"top": []object{{"path": "/died/", "score": 18816}, {"path": "/new/", "score": 12}}})
	omits(t, owns(t, env, 0, "top --period week"), "/tags/go/", "/spam/")
	mentions(t, owns(t, env, 0, "top --all"), "/tags/go/")
	mentions(t, owns(t, env, 0, "hide"), "/tags/*")
	mentions(t, owns(t, env, 1, "hide --undo /tags/go"), "/tags/*")
	owns(t, env, 0, "hide --undo /tags/*")
	mentions(t, owns(t, env, 0, "top"), "/tags/go/")

	owns(t, env, 0, "set site views=20000 uniques=700")
	c.view("/old/", "ann").shows(object{"path": "/new/", "views": 13, "sitePv": 20001, "siteUv": 701})
}

func TestAMistakenCorrectionChangesNothing(t *testing.T) {
	t.Parallel()
	c, redis := serve(t, nil)
	c.view("/a/", "ann").counts()
	before := encode(object{"counts": redis.Client.HGetAll(t.Context(), "tally:{default}:counts").Val()})
	for line, word := range map[string]string{
		"set /a/ 1,234":                   "digits",
		"set /a/ 18 815":                  "once",
		"set /a/ 5 wow=1":                 "like",
		"set /a/ views=-1":                "from 0",
		"set site like=1":                 "page",
		"set /a/ 5 --site shop":           "TALLY_SITES",
		"merge /a /a/index.html":          "both names",
		"merge /a/* /b/":                  "two folders",
		"delete /b/":                      "no page",
		"delete /b/ --dry-run":            "no page",
		"merge /*.html /*":                "two endings",
		"merge /*/index.html /*/":         "both names",
		"set /a/ 5 --day 2999-01-01":      "future",
		"set /a/ 5 --day 2001-01-01":      "no longer kept",
		"set /a/ 5 --day yesterday":       "not a date",
		"set /a/ 5 --day=":                "not a date",
		"set site 5 --day 2027-01-01":     "a page's day",
		"set /a/ like=5 --day 2027-01-01": "only views",
	} {
		mentions(t, owns(t, settings{"REDIS_URL": redis.URL()}, 1, line), word)
	}
	mentions(t, owns(t, nil, 1, "top"), "REDIS_URL", "--local")
	if after := encode(object{"counts": redis.Client.HGetAll(t.Context(), "tally:{default}:counts").Val()}); after != before {
		t.Errorf("was %s, is %s", before, after)
	}
}

func TestCommandsReachLocalDataWhetherOrNotItIsServed(t *testing.T) {
	t.Parallel()
	env := settings{"TALLY_DATA_DIR": t.TempDir(), "REDIS_URL": "redis://127.0.0.1:1"}
	owns(t, env, 0, "set --local /a/ 10")
	c := connect(t, testenv.StartTally(t, env, "local"))
	owns(t, env, 0, "set --local /b/ 5")
	c.view("/b/", "ann").shows(object{"views": 6, "sitePv": 16})
}

func TestAFullRedisCanStillDeleteAPage(t *testing.T) {
	t.Parallel()
	c, redis := serve(t, nil)
	c.view("/a/", "ann").counts()
	c.view("/b/", "ann").counts()
	redis.Client.ConfigSet(t.Context(), "maxmemory", "1")
	owns(t, settings{"REDIS_URL": redis.URL()}, 0, "delete /a/")
	c.get("/views?paths=/a/,/unread/").shows(object{"views": object{"/a/": 0, "/unread/": 0}, "sitePv": 1})
}

func TestAPageNamedLikeAPatternIsOnlyItself(t *testing.T) {
	t.Parallel()
	c, redis := serve(t, nil)
	c.view("/a/", "ann").counts()
	c.view("/*", "ann").shows(object{"path": "/%2A/"})
	owns(t, settings{"REDIS_URL": redis.URL()}, 0, "hide /%2A/")
	c.get("/top").shows(object{"top": []object{{"path": "/a/", "score": 1}}})
}

// daysAgo is a date in zoneAtNoon.
func daysAgo(n int) string {
	return time.Now().UTC().AddDate(0, 0, -n).Format(time.DateOnly)
}

func TestSetSaysWhichDaysAndVisitorsChanged(t *testing.T) {
	t.Parallel()
	c, redis := serveAdmin(t, settings{"TALLY_TIMEZONE": zoneAtNoon()})
	env := settings{"REDIS_URL": redis.URL(), "TALLY_TIMEZONE": zoneAtNoon()}
	mentions(t, owns(t, env, 0, "set /a/ 3000 --day "+daysAgo(20)), "views went from 0 to 3000", "had no counts")
	omits(t, owns(t, env, 0, "set /a/ 1000 --day "+daysAgo(0)), "had no counts")
	owns(t, env, 0, "set /a/ uniques=3500")
	mentions(t, owns(t, env, 0, "set /a/ 3000"), daysAgo(0)+" went from 1000 to 0 (-1000)", "uniques went from 3500 to 3000")
	c.get("/top?period=week").shows(ranking())
	c.get("/top?period=month").shows(ranking(rank{"/a/", 3000}))

	day := func(from, to int) []object { return []object{{"day": daysAgo(20), "from": from, "to": to}} }
	c.asOwner().post("/admin/api/set", object{"path": "/a/", "figures": object{"views": 10, "uniques": 20}}).shows(object{
		"matched": 1, "changes": []object{
			{"path": "/a/", "figure": "views", "from": 3000, "to": 10, "days": day(3000, 10)},
			{"path": "/a/", "figure": "uniques", "from": 3000, "to": 20},
		},
	})
	c.asOwner().post("/admin/api/set", object{"path": "/a/", "day": daysAgo(20), "figures": object{"views": 25}}).
		shows(object{"changes": []object{{"path": "/a/", "figure": "views", "from": 10, "to": 25, "days": day(10, 25)}}})
	c.hasViews("/a/", 25, 25)
}

func TestAMergeOfEndingsSurvivesABackupAndCanBeReversed(t *testing.T) {
	t.Parallel()
	c, redis := serve(t, nil)
	env := settings{"REDIS_URL": redis.URL()}
	c.view("/a.html", "ann").counts()
	c.view("/b/index.html", "ann").counts()
	c.react("/a.html", "like", 1, "t1").counts()
	mentions(t, owns(t, env, 0, "merge /*.html /*/"), "Pages moved: 1")

	export, file := testenv.NewTally(t, env, "export"), filepath.Join(t.TempDir(), "backup.jsonl")
	if export.Run() != 0 || os.WriteFile(file, []byte(export.Output()), 0o600) != nil {
		t.Fatal(export.Log())
	}
	c, redis = serve(t, nil)
	env = settings{"REDIS_URL": redis.URL()}
	owns(t, env, 0, "restore "+file)
	c.view("/a.html", "bob").shows(object{"path": "/a/", "views": 2})
	c.react("/a/", "like", 1, "t1").shows(object{"counted": false})
	c.react("/a/", "like", 1, "t2").counts()

	mentions(t, owns(t, env, 0, "merge /*/ /*.html"), "Pages moved: 2", "earlier merge of /*.html is dropped")
	c.view("/a/", "cy").shows(object{"path": "/a.html", "views": 3})
	c.react("/a.html", "like", -1, "t1").counts()
	c.react("/a.html", "like", -1, "t2").counts()
}

func TestADryRunShowsWhatWouldChangeAndChangesNothing(t *testing.T) {
	t.Parallel()
	c, redis := serveAdmin(t, nil)
	env := settings{"REDIS_URL": redis.URL()}
	for _, line := range []string{"set /old/a/ 5 like=2", "set /old/b/ 1", "set /new/a/ 7"} {
		owns(t, env, 0, line)
	}
	archive := filepath.Join(t.TempDir(), "archive.db")
	env["TALLY_ARCHIVE_URL"] = "sqlite://" + archive
	changesNothing(t, redis, func() {
		mentions(t, owns(t, env, 0, "merge /old/* /new/* --dry-run"),
			"/old/a/\tviews=5 like=2\t-> /new/a/, which has views=7", "/old/b/\tviews=1\t-> /new/b/, a new page", "Pages to move: 2")
		mentions(t, owns(t, env, 0, "set /old/a/ 3 --dry-run"), "views would go from 5 to 3")
		mentions(t, owns(t, env, 0, "hide /old/* --dry-run"), "/old/b/\tviews=1", "would be kept out")
		mentions(t, owns(t, env, 0, "delete /old/* --dry-run"), "/old/b/", "would lose views=6 like=2", "Nothing was changed")
		c.asOwner().post("/admin/api/merge", object{"from": "/old/a", "to": "/new/a", "dryRun": true}).
			shows(object{"matched": 1, "moves": []object{{"from": "/old/a/", "to": "/new/a/", "views": 5, "joins": 7}}})
	})
	if _, err := os.Stat(archive); err == nil {
		t.Error("a dry run made the archive")
	}
}

func TestACorrectionSaysWhenItMatchesNothing(t *testing.T) {
	t.Parallel()
	c, redis := serveAdmin(t, nil)
	env := settings{"REDIS_URL": redis.URL()}
	for _, line := range []string{"merge /typo/ /a/", "merge /typos/* /b/*", "hide /tgas/*", "hide --undo /tgas/*"} {
		mentions(t, owns(t, env, 0, line), "No page with counts matches")
	}
	mentions(t, owns(t, env, 1, "delete /typo/"), "merged into /a/")
	c.view("/typo/", "ann").shows(object{"path": "/a/"})
	c.asOwner().post("/admin/api/hide", object{"pattern": "/c/*"}).shows(object{"matched": 0})
	c.asOwner().post("/admin/api/hide", object{"pattern": "/typo/"}).shows(object{"matched": 1, "hidden": 1})
	c.asOwner().post("/admin/api/set", object{"path": "/d/", "figures": object{"views": 1}}).shows(object{"matched": 0})
}

func TestAHiddenPageStaysHiddenUnderItsNewName(t *testing.T) {
	t.Parallel()
	env := settings{"REDIS_URL": testenv.StartRedis(t).URL()}
	for _, line := range []string{"set /draft/ 3", "set /private/a/ 2", "set /private/b/ 1", "hide /draft/", "hide /private/*"} {
		owns(t, env, 0, line)
	}
	mentions(t, owns(t, env, 0, "merge /draft/ /draft2/"), "/draft2/ is hidden")
	mentions(t, owns(t, env, 0, "merge /private/a/ /a/"), "shown in public rankings: 1")
	mentions(t, owns(t, env, 0, "merge /private/* /secret/*"), "/secret/* is hidden")
	if top := owns(t, env, 0, "top"); top != "2  /a/\n" {
		t.Errorf("ranked:\n%s", top)
	}
	owns(t, env, 0, "hide --undo /draft2/")
	owns(t, env, 0, "hide --undo /private/*")
	mentions(t, owns(t, env, 0, "top"), "/draft2/", "/secret/b/")
	mentions(t, owns(t, env, 0, "hide /draft/"), "now /draft2/", "Pages matched: 1")
	omits(t, owns(t, env, 0, "top"), "/draft2/")
}

func TestSlugsKeepTheirCountsWhenTheyGetATemplate(t *testing.T) {
	t.Parallel()
	before, redis := serve(t, settings{"TALLY_TIMEZONE": zoneAtNoon(), "TALLY_REPEAT_WINDOW": "0"})
	for range 50 {
		before.post("/view", object{"slug": "hello"}).counts()
	}
	before.post("/react", object{"slug": "hello", "kind": "like", "delta": 1, "ticket": "t1"}).counts()
	before.view("/about/", "ann").counts()

	templated := settings{"TALLY_SLUG_PATH": "/blog/{slug}/", "TALLY_TIMEZONE": zoneAtNoon()}
	c := serveFrom(t, redis.URL(), templated)
	c.hasViews("/blog/hello/", 50, 51)
	c.get("/top?period=day").shows(object{"top": []object{{"path": "/blog/hello/", "slug": "hello", "score": 50}, {"path": "/about/", "score": 1}}})
	c.post("/react", object{"slug": "hello", "kind": "like", "delta": -1, "ticket": "t1"}).counts()

	owns(t, settings{"REDIS_URL": redis.URL()}, 0, "hide /tags/*")
	coldRead := func(given settings) int {
		cold := serveFrom(t, redis.URL(), given)
		return redis.CommandsDuring(func() { cold.hasViews("/blog/hello/", 50, 51) }).Total()
	}
	if with, without := coldRead(templated), coldRead(nil); with != without {
		t.Errorf("a cold read takes %d commands with the template, and %d without", with, without)
	}
}

func TestARemovedKindStopsRankingAndCanBeSetToZero(t *testing.T) {
	t.Parallel()
	c, redis := serve(t, settings{"TALLY_REACTIONS": "like"})
	both := settings{"REDIS_URL": redis.URL(), "TALLY_REACTIONS": "like,wow"}
	only := settings{"REDIS_URL": redis.URL(), "TALLY_REACTIONS": "like"}
	for _, line := range []string{"set /a/ like=1 wow=9", "set /b/ like=2", "set /c/ wow=5"} {
		owns(t, both, 0, line)
	}
	c.get("/top?by=reactions").shows(ranking(rank{"/b/", 2}, rank{"/a/", 1}))
	mentions(t, owns(t, only, 0, "top --by reactions"), "2  /b/\n1  /a/\n")
	mentions(t, owns(t, both, 0, "top --by reactions"), "10  /a/")
	mentions(t, owns(t, only, 0, "set /a/ wow=0"), "from 9 to 0")
	mentions(t, owns(t, only, 0, "set /a/ wow=0"), "from 0 to 0")
	mentions(t, owns(t, only, 1, "set /b/ wow=0"), "no figure")
}

func TestCorrectionsTakeSlugsAndIDs(t *testing.T) {
	t.Parallel()
	env := settings{"TALLY_SLUG_PATH": "/articles/{slug}/"}
	c, redis := serve(t, env)
	env["REDIS_URL"] = redis.URL()
	mentions(t, owns(t, env, 0, "set 1042 700"), "/articles/1042/: views went from 0 to 700")
	c.post("/view", object{"slug": 1042}).shows(object{"views": 701})
	for _, line := range []string{"set hello 5", "set /posts/a/ 1", "set posts/a 2", "merge 1042 1043", "hide 1043"} {
		owns(t, env, 0, line)
	}
	mentions(t, owns(t, env, 0, "delete hello"), "/articles/hello/")
	c.hasViews("/articles/1043/", 701, 703)
	c.get("/top").shows(ranking(rank{"/posts/a/", 2}))
}

func TestASlugThatHasYetToMoveUnderItsTemplateIsFound(t *testing.T) {
	t.Parallel()
	before, redis := serve(t, nil)
	before.post("/view", object{"slug": "hello"}).counts()
	owns(t, settings{"REDIS_URL": redis.URL()}, 0, "set 1042 700")
	env := settings{"REDIS_URL": redis.URL(), "TALLY_SLUG_PATH": "/blog/{slug}/"}
	mentions(t, owns(t, env, 0, "set hello 50"), "from 1 to 50")
	after := serveFrom(t, redis.URL(), env)
	after.hasViews("/blog/hello/", 50, 750)
	after.hasViews("/blog/1042/", 700, 750)
}
