package browser

import (
	"context"
	"net/http"
	"testing"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"

	"github.com/tally/tally/internal/testenv/chromium"
)

// speak sets the browser's languages, and loads the dashboard again.
func (o owner) speak(languages string) {
	o.t.Helper()
	chromium.Act(o.Tab, func(ctx context.Context, _ *chromedp.Target) (cdp.Empty, error) {
		return chromedp.Call(ctx, emulation.SetUserAgentOverride,
			emulation.SetUserAgentOverrideParams{UserAgent: chromium.UserAgent, AcceptLanguage: languages})
	})
	o.reload()
}

func TestDashboardTakesTheFirstOfTheBrowsersLanguagesThatItHas(t *testing.T) {
	o := newOwner(t, nil)
	o.addViews("/a/", 1)
	o.signIn()
	o.choose("Today")
	o.clickDay(1, 7)
	for languages, want := range map[string]struct{ lang, signOut, date string }{
		"zh-CN,en":    {"zh-CN", "退出登录", "2006年1月2日"},
		"fr,zh-TW,en": {"zh-CN", "退出登录", "2006年1月2日"},
		"en-US,zh":    {"en", "Sign out", "Jan 2, 2006"},
		"de":          {"en", "Sign out", "Jan 2, 2006"},
	} {
		o.answerWith(func(w http.ResponseWriter, r *http.Request) {
			if got := r.Header.Get("Accept-Language"); r.URL.Path != "/admin" && got != want.lang {
				t.Errorf("with %s, %s was asked for in %q", languages, r.URL.Path, got)
			}
			o.proxy.ServeHTTP(w, r)
		})
		o.speak(languages)
		o.Expect("document.documentElement.lang", want.lang)
		o.sees("#sign-out, #day", want.signOut, daysAgo(1).Format(want.date))
	}
}

func TestDashboardWorksInChineseOnAPhoneInTheDark(t *testing.T) {
	o := newSpikedOwner(t)
	o.Resize(360, 740)
	o.Prefer("color-scheme", "dark")
	o.speak("zh-CN")
	look := func() {
		t.Helper()
		o.Expect("document.documentElement.scrollWidth <= innerWidth", true)
		o.checkAccessibility()
	}
	o.sees("h1", "登录")
	o.signIn()
	o.clickDay(10, 30)
	o.sees("#totals > :first-child small", "较前一天 +100%", "累计 1,405")
	look()
	o.choose("Old radios")
	look()
	o.choose("修改数值")
	o.preview("views", "１２００")
	o.sees("#confirm-site", "站点：blog.test")
	look()
	o.confirm("浏览量已从 450 改为 1,200。")
	o.choose("管理")
	look()
	o.choose("接入")
	look()
}
