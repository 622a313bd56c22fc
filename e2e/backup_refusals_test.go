package e2e

import (
	"strings"
	"testing"
)

const twoSites = `{"tally":1}
{"site":"default","rules":{"moved":{"/old/":"/a/"}}}
{"page":"/a/","figures":{"views":5}}
{"page":"/b/","figures":{"views":2}}
{"import":"umami","format":"umami"}
{"share":"/a/","figures":{"views":5}}
{"site":"docs"}
{"page":"/guide/","figures":{"views":3}}
{"end":true}
`

func TestRefusedRestoreChangesNothing(t *testing.T) {
	t.Parallel()
	v, redis := redisVault(t)
	v.restore(twoSites)
	whole := v.export()
	changesNothing(t, redis, func() {
		withoutEnd, _, _ := strings.Cut(whole, `{"end"`)
		mentions(t, v.refuses(withoutEnd, "--replace"), "cut short", "Nothing was changed")
		mentions(t, v.refuses(strings.Replace(whole, `"views":3`, `"views":8`, 1), "--replace"), "has changed")
		mentions(t, v.refuses(v.export("--csv"), "--replace"), "not a backup", "tally import")
		mentions(t, v.refuses(whole, "--add"), `import "umami" is in both`)
		mentions(t, v.refuses(whole, "--replace", "--site", "shop"), "default, docs")
		v.exits(2, "restore", v.save(whole), "--add", "--replace")
	})
}

func TestSiteFlagPicksOneSite(t *testing.T) {
	t.Parallel()
	v, redis := redisVault(t)
	mentions(t, v.restore(twoSites, "--site", "docs"), "TALLY_SITES")
	omits(t, v.export(), "default")
	other := strings.Replace(twoSites, `"views":3`, `"views":4`, 1)
	changesNothing(t, redis, func() { mentions(t, v.refuses(other), "site docs", "already has counts") })

	v.restore(twoSites, "--site", "default")
	docs := v.export("--site", "docs")
	mentions(t, docs, "/guide/")
	omits(t, docs, "/a/")
	mentions(t, v.exits(1, "export", "--site", "shop").Log(), `"default", "docs"`)
}

func TestAddAppliesTheBackupsMergesToTheStore(t *testing.T) {
	t.Parallel()
	v, _ := redisVault(t)
	c := v.serve()
	c.view("/old/", "ann").counts()
	v.restore(twoSites, "--add")
	c.view("/old/", "ann").shows(object{"views": 7, "uniques": 1, "sitePv": 9})
	c.get("/top").shows(ranking(rank{"/a/", 7}, rank{"/b/", 2}))
}
