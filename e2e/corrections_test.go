package e2e

import (
	"strings"
	"testing"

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
		"set /a/ 1,234":          "digits",
		"set /a/ 18 815":         "once",
		"set /a/ 5 wow=1":        "like",
		"set /a/ views=-1":       "from 0",
		"set site like=1":        "page",
		"set /a/ 5 --site shop":  "TALLY_SITES",
		"merge /a /a/index.html": "both names",
		"merge /a/* /b/":         "two folders",
		"delete /b/":             "no page",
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
