package browser

import (
	"net/http"
	"net/http/httptest"
	"regexp"
	"testing"

	"github.com/tally/tally/internal/testenv"
)

// answerAsAfterMidnight has Tally's answers give 1 view and 0 visitors for today, whatever it has counted.
func (b *blog) answerAsAfterMidnight() {
	today := regexp.MustCompile(`"todayPv":\d+,"todayUv":\d+`)
	b.answerWith(func(w http.ResponseWriter, r *http.Request) {
		answer := httptest.NewRecorder()
		b.proxy.ServeHTTP(answer, r)
		w.Header().Set("Access-Control-Allow-Origin", "*")
		_, _ = w.Write(today.ReplaceAll(answer.Body.Bytes(), []byte(`"todayPv":1,"todayUv":0`)))
	})
}

func TestTodaysFiguresShowAndFallAtMidnight(t *testing.T) {
	for name, client := range map[string]struct{ page, askAgain string }{
		"widget": {
			script + `<b data-tally="today-views" hidden></b> <b data-tally="today-visitors" hidden></b> <b data-tally="site-views" hidden></b>`,
			"tally.refresh()",
		},
		"Busuanzi": {
			busuanzi + `<b id="busuanzi_today_pv"></b>
				<p id="busuanzi_container_today_uv" style="display: none"><b id="busuanzi_value_today_uv"></b></p> <b id="busuanzi_site_pv"></b>`,
			`bszCaller.fetch("", bszTag.texts)`,
		},
	} {
		t.Run(name, func(t *testing.T) {
			b := newBlog(t, pages{"/a/": client.page}, testenv.Settings{"TALLY_TIMEZONE": testenv.ZoneAtNoon()})
			b.addViews("/b/", 2)
			b.addViews("/c/", 2)
			b.read("/a/")
			b.Expect(`shown("b")`, []string{"5", "3", "5"})

			b.wait(60)
			b.answerAsAfterMidnight()
			b.Run(client.askAgain)
			b.Expect(`shown("b")`, []string{"1", "0", "5"})
		})
	}
}
