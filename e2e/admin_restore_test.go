package e2e

import (
	"net/http"
	"path/filepath"
	"strings"
	"testing"
)

func (c client) restore(query, backup string) answer {
	c.t.Helper()
	return c.asOwner().send(http.MethodPost, "/admin/api/restore?"+query, backup)
}

func (c client) backup() string {
	c.t.Helper()
	return string(c.asOwner().get("/admin/api/export").body)
}

// restoredSite is what a restore says of a backup's one site, which has two views of one page.
func restoredSite(heldPages, heldViews int, wasThere bool, notes ...string) object {
	return object{"sites": []object{{
		"site": "default", "held": object{"pages": heldPages, "views": heldViews}, "saved": object{"pages": 1, "views": 2},
		"wasThere": wasThere, "resumes": false, "notes": append([]string{}, notes...),
	}}}
}

func TestAdminRestoreHasTheCommandsGuards(t *testing.T) {
	t.Parallel()
	c, redis := serveAdmin(t, nil)
	c.view("/a/", "ann").counts()
	c.view("/a/", "bob").counts()
	backup := c.backup()
	c.restore("mode=add", backup).refuses(409, "conflict", "twice", "“Replace”")

	redis.Do("FLUSHALL")
	c.restore("dryRun=true", backup).shows(restoredSite(0, 0, false))
	c.view("/a/", "cy").shows(object{"views": 1})
	changesNothing(t, redis, func() {
		c.send(http.MethodPost, "/admin/api/restore", backup).refuses(401, "unauthorized")
		c.restore("", backup).refuses(409, "not_empty", "1 views")
		c.restore("mode=both", backup).refuses(400, "bad_request", "add or replace")
		c.restore("mode=add&only=docs", backup).refuses(400, "bad_request", "no site")
		c.restore("mode=replace", "path,views\n").refuses(400, "bad_request", "“Import”")
		c.restore("mode=replace", strings.Replace(backup, `"/a/"`, `"/b/"`, 1)).refuses(400, "bad_request", "has changed")
		c.inChinese().restore("mode=replace", backup[:len(backup)-9]).refuses(400, "bad_request", "行：备份在这一行的中间被截断")
		c.restore("mode=add&dryRun=true", backup).shows(restoredSite(1, 1, false, "secret_replaced"))
	})
	c.restore("mode=add", backup).shows(object{"applied": true})
	c.restore("mode=add", backup).shows(restoredSite(1, 3, true))
	c.hasViews("/a/", 3, 3)
}

func TestAdminRestoreReplacesOnceAndOnlyAsPreviewed(t *testing.T) {
	t.Parallel()
	c, _ := serveAdmin(t, nil)
	c.view("/a/", "ann").counts()
	c.view("/a/", "bob").counts()
	backup := c.backup()
	previewed := func() string {
		return "mode=replace&plan=" + c.restore("mode=replace&dryRun=true", backup).field("plan").(string)
	}

	stale := previewed()
	c.asOwner().upload("", "path,views\n/a/,100\n").succeeds()
	c.restore(stale, backup).refuses(409, "plan_changed")

	for _, reader := range []string{"cy", "dee"} { // a new preview replaces anew
		request := previewed()
		c.view("/b/", reader).counts()
		c.restore(request, backup).succeeds()
		c.hasViews("/a/", 2, 2)
		c.view("/a/", reader).counts()
		c.restore(request, backup).shows(restoredSite(1, 3, true))
		c.hasViews("/a/", 3, 3)
	}
}

func TestAdminRestoresTheArchive(t *testing.T) {
	t.Parallel()
	const route = "/admin/api/restore/archive"
	v, redis := watchedVault(t)
	v.serve().asOwner().get(route).refuses(400, "bad_request", "TALLY_ARCHIVE_URL")
	v = v.with("TALLY_ARCHIVE_URL", "sqlite:"+filepath.Join(t.TempDir(), "archive.db"))
	c := v.serve()
	owner := c.asOwner()
	owner.post(route, object{}).refuses(400, "bad_request", "empty")
	c.view("/a/", "ann").counts()
	c.view("/a/", "bob").counts()
	v.exits(0, "hide", "/tags/*") // which syncs
	backup := c.backup()

	redis.Do("FLUSHALL")
	c.view("/a/", "cy").counts()
	compared := func(views int, lacks string) object {
		return object{"sites": []object{{"site": "default", "held": object{"pages": 1, "views": views}, "saved": object{"pages": 1, "views": 2}, "lacks": lacks}}}
	}
	changesNothing(t, redis, func() {
		c.restore("mode=add", backup).refuses(409, "conflict", "“Restore from the archive…” under Manage first")
		owner.post(route, object{"dryRun": true}).refuses(400, "bad_request")
		owner.post(route+"?dryRun=true", object{}).refuses(400, "bad_request")
		owner.get(route).shows(compared(1, "all"))
	})
	mentions(t, string(owner.post(route, object{}).body), `"views":2`)
	owner.get(route).shows(compared(3, "evicted"))
	mentions(t, string(owner.post(route, object{}).body), `"views":0`)
	c.hasViews("/a/", 3, 3)
	v.isQuiet(c)
}

func TestUploadsKeepToVercelsLimit(t *testing.T) {
	t.Parallel()
	c, _ := serveAdmin(t, settings{"VERCEL": "1"})
	owner := c.asOwner()
	owner.get("/admin/api/overview").shows(object{"maxUpload": 4 << 20})
	for _, route := range []string{"/admin/api/import", "/admin/api/restore"} {
		owner.announce(route, 4<<20+1).refuses(413, "too_large", "4 MB")
		owner.stream(http.MethodPost, route, strings.NewReader(strings.Repeat("x", 4<<20+1)), -1, "chunks").refuses(413, "too_large", "4 MB")
	}
}
