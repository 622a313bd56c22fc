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
}
