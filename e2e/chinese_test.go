package e2e

import (
	"testing"
)

func (c client) inChinese() client { return c.with("Accept-Language", "zh-CN") }

func TestOnlyTheOwnersErrorsFollowAcceptLanguage(t *testing.T) {
	t.Parallel()
	c, _ := serveAdmin(t, nil)
	const english, chinese = "/a/ is not hidden", "/a/ 没有被隐藏"
	for accepted, want := range map[string]string{
		"zh-CN": chinese, "zh-TW,zh;q=0.9,en;q=0.8": chinese, "en;q=0.5, zh": chinese,
		"": english, "*": english, "fr": english, "en-US,zh;q=0.9": english, "zh;q=0": english,
	} {
		c.asOwner().with("Accept-Language", accepted).post("/admin/api/hide", object{"pattern": "/a/", "undo": true}).refuses(400, "bad_request", want)
	}
	c.inChinese().get("/views?path=/a/&site=nope").refuses(400, "bad_request", "there is no site named")
}

func TestAnImportsErrorIsChineseDownToTheCell(t *testing.T) {
	t.Parallel()
	c, _ := serveAdmin(t, nil)
	owner := c.asOwner().inChinese()
	owner.upload("", "path,views\n/a/,-3\n").refuses(400, "bad_request", `没有一行能够读取。首先是第 2 行："views" 列："-3" 是负数`)
	owner.upload("", "path,a,b\n/a/,1,2\n").refuses(400, "which_column", `无法判断 "path, a, b" 中是否有浏览量`)
}

func TestFindingsAndAlertsAreChineseOnlyOnTheDashboard(t *testing.T) {
	t.Parallel()
	v, redis := watchedVault(t)
	c := v.serve()
	owner := c.asOwner().inChinese()
	c.view("/a/", "ann").counts()
	mentions(t, string(owner.get("/admin/api/setup").body), `{"subject":"eviction","level":"ok","text":"Redis 内存用满时不会丢弃数据"}`)

	redis.Do("FLUSHALL")
	c.view("/a/", "bob").counts()
	owner.get("/admin/api/alerts").shows(object{"alerts": []object{{
		"subject": "data", "level": "fault",
		"text":    `Redis 丢失了站点 "default" 的数据：它被清空过，或回退到了较早的状态`,
		"fix":     "如果 Redis 被清空了，请恢复备份并选择“相加”；如果没有备份，此提示会在一周后消失",
		"restore": "backup",
	}}})
	mentions(t, c.tally.Log(), "Redis has lost data", "tally restore --add BACKUP")
}
