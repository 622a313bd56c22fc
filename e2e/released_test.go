package e2e

import (
	"os"
	"testing"
)

// The files in testdata/v1 are at format version 1, and every later release must open them.
// Never make them again. Nothing here looks at a day's ranking, which expires.

func released(t *testing.T, name string) string {
	t.Helper()
	text, err := os.ReadFile("testdata/v1/" + name)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func TestReleasedBackupRestores(t *testing.T) {
	t.Parallel()
	v, _ := redisVault(t)
	v.restore(released(t, "backup.jsonl"))
	holdsReleasedBlog(v)
}

func TestReleasedDataFolderOpens(t *testing.T) {
	t.Parallel()
	v := localVault(t)
	if err := os.CopyFS(v.settings["TALLY_DATA_DIR"], os.DirFS("testdata/v1/local")); err != nil {
		t.Fatal(err)
	}
	holdsReleasedBlog(v)
}

func TestReleasedKeysAreServed(t *testing.T) {
	t.Parallel()
	v, redis := redisVault(t)
	redis.Replay(released(t, "keys.redis"))
	holdsReleasedBlog(v)
}

func holdsReleasedBlog(v vault) {
	v.t.Helper()
	mentions(v.t, v.export(),
		`{"day":"2027-01-02","metric":"views","count":6}`,
		`{"day":"2027-01-02","metric":"reactions","count":3}`,
		`"title":"About /a/"`,
		`{"share":"/a/","figures":{"uniques":40,"uniques:carried":40,"views":100}}`)

	c := v.serve()
	c.get("/views?paths=/a/,/b/,/tags/go/").shows(object{"views": object{"/a/": 103, "/b/": 50, "/tags/go/": 1}})
	c.get("/top").shows(object{"top": []object{{"path": "/a/", "score": 103}, {"path": "/b/", "score": 50}}})
	c.view("/old/", "ann").shows(object{"views": 104, "uniques": 43, "sitePv": 155, "siteUv": 43})
	c.view("/a/", "dee").shows(object{"views": 105, "uniques": 44, "siteUv": 44})
	c.react("/a/", "like", -1, "ann").shows(object{"counted": true, "reactions": kinds(object{"like": 1, "clap": 1})})
	c.react("/a/", "clap", -1, "").shows(object{"counted": true, "reactions": kinds(object{"like": 1})})
}
