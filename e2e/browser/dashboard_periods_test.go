package browser

import (
	"errors"
	"fmt"
	"log/slog"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/tally/tally/internal/testenv/chromium"
	"github.com/tally/tally/internal/testenv/storetest"
	"github.com/tally/tally/store"
	"github.com/tally/tally/store/conn"
	"github.com/tally/tally/store/record"
)

func daysAgo(n int) time.Time {
	zone, _ := time.LoadLocation(middayZone)
	return time.Now().In(zone).AddDate(0, 0, -n)
}

func dateName(ago int) string { return daysAgo(ago).Format("Jan 2, 2006") }

// pastDay is what was counted some days ago. A referrer is a host and a path, as in "google.com /post/".
type pastDay struct {
	ago              int
	visitors         int64
	views, referrers map[string]int64
}

func (o owner) addHistory(days ...pastDay) {
	o.t.Helper()
	connect, err := conn.ToURL(o.redis.URL())
	if err != nil {
		o.t.Fatal(err)
	}
	st := store.New(connect, store.Options{Prefix: "tally", Timezone: daysAgo(0).Location(), Now: time.Now, Log: slog.Default()})
	defer st.Close()
	ctx, site := conn.ForOwner(o.t.Context()), st.Site("default")
	for _, past := range days {
		add := func(metric store.Metric, total int64, members map[string]int64) error {
			var scores []store.Score
			for member, n := range members {
				scores, total = append(scores, store.Score{Path: member, Score: n}), total+n
			}
			day := store.Day(daysAgo(past.ago).Format(time.DateOnly))
			return storetest.AddDay(ctx, site, store.DayTotal{Day: day, Metric: metric, Total: total}, scores)
		}
		var pages []store.Addition
		for path, n := range past.views {
			pages = append(pages, store.Addition{Path: path, Record: record.Figures{"views": n}.Record()})
		}
		if err := errors.Join(storetest.Add(ctx, site, pages), add(store.Views, 0, past.views),
			add(store.Referrers, 0, past.referrers), add(store.Visitors, past.visitors, nil)); err != nil {
			o.t.Fatal(err)
		}
	}
}

// clickDay clicks a bar of a chart that has so many.
func (o owner) clickDay(ago, bars int) {
	o.t.Helper()
	at := chromium.Eval[[2]float64](o.Tab, fmt.Sprintf(`(area => {
		area.scrollIntoView({block: "center"});
		const {right, y, width, height} = area.getBoundingClientRect();
		return [right - (%d + 0.5) * width / %d, y + height / 2];
	})(document.querySelector("#plot .u-over"))`, ago, bars))
	chromium.Act(o.Tab, chromedp.MouseClickXY(at[0], at[1]))
	o.wait(0)
}

// newSpikedOwner has a blog on which /radios/ was linked to ten days ago, while /bread/ is read more on the whole.
func newSpikedOwner(t *testing.T) owner {
	t.Helper()
	o := newOwner(t, pages{"/": "<title>Home</title>", "/bread/": "<title>Bread</title>", "/radios/": "<title>Old radios</title>"})
	o.addHistory(
		pastDay{ago: 200, visitors: 4, views: map[string]int64{"/bread/": 5}},
		pastDay{ago: 40, visitors: 300, views: map[string]int64{"/bread/": 400}, referrers: map[string]int64{"bing.com /bread/": 7}},
		pastDay{ago: 11, visitors: 150, views: map[string]int64{"/bread/": 200, "/radios/": 50}},
		pastDay{ago: 10, visitors: 450, views: map[string]int64{"/bread/": 100, "/radios/": 400}, referrers: map[string]int64{
			"news.ycombinator.com /radios/": 350, "google.com /radios/": 5, "google.com /bread/": 60,
		}},
		pastDay{ago: 2, visitors: 150, views: map[string]int64{"/bread/": 250}, referrers: map[string]int64{"google.com /bread/": 40}},
	)
	return o
}

func TestDashboardTellsInTwoClicksWhichPostCausedASpikeAndWhoLinked(t *testing.T) {
	o := newSpikedOwner(t)
	o.signIn()
	o.lists("/bread/", "/radios/")

	o.clickDay(10, 30)
	o.sees("#rows :is(a, td)", "Old radios", "400", "+700%", "0", "Bread", "100", "-50%", "0")
	o.sees("#totals b", "500", "450", "0", "–")
	o.sees("#totals .change", "+100%", "+200%", "0%")
	o.sees("#referrer-list :is(span, b)", "news.ycombinator.com", "350", "google.com", "65")
	o.checkAccessibility()

	o.choose("Old radios")
	o.sees("#referrer-list :is(span, b)", "news.ycombinator.com", "350", "google.com", "5")
	o.sees("#day, #referrers-period", dateName(10), dateName(10))
	o.sees("#referrers a")
	o.checkAccessibility()
}

func TestDashboardPeriodDrivesTotalsPagesAndReferrers(t *testing.T) {
	o := newSpikedOwner(t)
	o.addViews("/radios/", 1)
	o.signIn()
	for _, period := range []struct {
		name, views            string
		change, pages, senders []string
	}{
		{"Today", "1", []string{"+1"}, []string{"1", "0"}, nil},
		{"7 days", "251", []string{"-67%"}, []string{"250", "1"}, []string{"40"}},
		{"30 days", "1,001", []string{"+150%"}, []string{"550", "451"}, []string{"350", "105"}},
		{"90 days", "1,401", []string{"+1,401"}, []string{"950", "451"}, []string{"350", "105", "7"}},
		{"Year", "1,406", []string{"+1,406"}, []string{"950", "451"}, []string{"350", "105", "7"}},
		{"All time", "1,406", nil, []string{"955", "451"}, []string{"350", "105", "7"}},
	} {
		o.choose(period.name)
		o.sees("#period [aria-current]", period.name)
		o.sees("#totals > :first-child b", period.views)
		o.sees("#totals > :first-child .change", period.change...)
		o.sees("#rows td:first-of-type", period.pages...)
		o.sees("#referrer-list b", period.senders...)
	}
	o.sees("#pages-period, #referrers-period", "All time", "Last 90 days (no more are kept)")
	o.checkAccessibility()

	o.clickDay(200, 201)
	o.sees("#totals > :first-child b", "5")
	o.reads("#range", "kept for 90 days")
	o.reads("#referrers-note", "kept for 90 days")
}

func TestDashboardDayIsPickedByKeyboard(t *testing.T) {
	o := newSpikedOwner(t)
	o.signIn()
	o.Run(`control("All time").focus()`)
	o.Press(kb.Tab + kb.PageDown + kb.ArrowLeft + kb.ArrowLeft + kb.ArrowLeft)
	described := dateName(10) + " · 500 views · 450 visitors · 0 reactions"
	o.Expect("document.activeElement.ariaValueText", described)
	o.sees(".tip", described)
	o.Press(kb.Enter)
	o.lists("/radios/", "/bread/")
	o.sees("#day", dateName(10))

	o.Press(kb.Enter)
	o.lists("/bread/", "/radios/")
	o.sees("#day")
}

func TestDashboardReloadAndBackKeepThePeriodAndThePage(t *testing.T) {
	o := newSpikedOwner(t)
	o.signIn()
	o.choose("90 days")
	o.clickDay(10, 90)
	o.choose("Old radios")
	o.Expect("location.hash", "#overview?days=90&day="+daysAgo(10).Format(time.DateOnly)+"&page=/radios/")
	o.Expect("document.activeElement.textContent", "Old radios")
	o.reload()
	o.sees("h1", "Old radios")
	o.Expect("document.title", "Old radios · Tally")
	o.sees("#totals > :first-child b", "400")

	o.back()
	o.lists("/radios/", "/bread/")
	o.Expect("document.activeElement.dataset.path", "/radios/")
	o.back()
	o.sees("#pages-period", "Last 90 days")
	o.back()
	o.sees("#pages-period", "Last 30 days")
}

func TestDashboardRecoversFromAMistypedAddress(t *testing.T) {
	o := newOwner(t, nil)
	o.addViews("/a/", 1)
	o.Open(o.url + "/admin#overview?site=gone&days=many&day=2027-02-31")
	o.signIn()
	o.reads("#overview-problem", `no site named "gone"`)
	o.checkAccessibility()
	o.choose("Go to the default site")
	o.lists("/a/")
}

func TestDashboardFoldsALongListOfReferrers(t *testing.T) {
	o := newOwner(t, nil)
	day := pastDay{ago: 1, views: map[string]int64{"/a/": 12}, referrers: map[string]int64{}}
	for i := range 12 {
		day.referrers[fmt.Sprintf("site-%d.test /a/", i)] = 1
	}
	o.addHistory(day)
	o.signIn()
	o.Expect(`shown("#referrer-list li").length`, 10)
	o.choose("Show all 12")
	o.Expect(`shown("#referrer-list li").length`, 12)
}
