package formats

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/tally/tally/internal/site"
)

func TestCountsOnlyThePageViewsAmongUmamisEvents(t *testing.T) {
	hasPages(t, "url_path,event_type\n/a/,1\n/a/,2\n/a/,2\n", Options{}, pages{"/a/": {Views: 1}})

	want := pages{"/posts/hello/": {Views: 2}, "/?p=12": {Views: 1}, "/#/guide/": {Views: 1}}
	export := zipped("session_data.csv", "", "website_event.csv", sample("umami-events.csv"), "event_data.csv", "")
	if got := hasPages(t, export, Options{}, want); got.Format != "umami" {
		t.Errorf("the format is %s", got.Format)
	}
	if _, err := readString("website_id,url_path,event_type\na,/,1\nb,/,1\n", Options{}); !strings.Contains(fmt.Sprint(err), "one site's rows") {
		t.Errorf("got %v; want two websites refused", err)
	}
}

func TestKnowsVercelAndMatomo(t *testing.T) {
	for _, test := range []struct {
		file, format string
		want         Totals
		skipped      string
	}{
		{"Page,Visitors,Total\n\"/a\",4,9\n", "vercel", Totals{Views: 9, Visitors: 4}, ""},
		{"label,nb_visits,nb_hits\n/a,4,9\n", "matomo", Totals{Views: 9}, ""},
		{"label,nb_visits,nb_uniq_visitors,nb_hits\n/a,4,3,9\n", "matomo", Totals{Views: 9, Visitors: 3}, ""},
		{"label,nb_visits,nb_hits\nposts,50,70\ntags,5,6\n/a,4,9\n", "matomo", Totals{Views: 9}, "folder"},
		{"Label,Unique Pageviews,Pageviews,Metadata: url\nposts,50,70,\n/index,4,9,https://blog.test/a\n", "matomo", Totals{Views: 9}, "folder"},
	} {
		got := hasPages(t, test.file, Options{}, pages{"/a/": test.want})
		if skipped := append(got.Skipped, Skipped{})[0]; got.Format != test.format || skipped.Code != test.skipped {
			t.Errorf("%q is of %s, and skips %v", test.file, got.Format, got.Skipped)
		}
	}
}

func TestWarnsOfAListThatEndsWhereItsToolStops(t *testing.T) {
	for _, test := range []struct {
		header, row string
		rows        int
		warns       bool
	}{
		{"name,visitors,pageviews,bounce_rate", "/%d/,1,1,0", 100, true},
		{"name,visitors,pageviews,bounce_rate", "/%d/,1,1,0", 99, false},
		{"date,hostname,page,visitors,pageviews", "2026-03-01,,/%d/,1,1", 100, false},
		{"name,pageviews,visitors,bounces", "/%d/,1,1,0", 500, true},
		{"name,pageviews,visitors,bounces", "/%d/,1,1,0", 100, false},
		{"x,y", "/%d/,1", 500, true},
		{"url_path,event_type", "/%d/,1", 500, false},
		{"Page,Visitors,Total", "/%d/,1,1", 250, true},
		{"label,nb_visits,nb_hits", "/%d/,1,1", 100, true},
		{"path,views", "/%d/,1", 100, false},
	} {
		file := []byte(test.header + "\n")
		for i := range test.rows {
			file = fmt.Appendf(file, test.row+"\n", i)
		}
		if got := must(readString(string(file), Options{})); slices.Contains(codes(got.Notes), "top_only") != test.warns {
			t.Errorf("%d rows under %s have the notes %v", test.rows, test.header, got.Notes)
		}
	}
}

func TestListsOtherHostsForTheOwnerToDecide(t *testing.T) {
	blog := must(site.New("default", []string{"blog.test", "*.preview.test"}, nil))
	const addresses = "url,views\n/a/,1\nhttps://WWW.blog.test/a/,2\nhttps://x.preview.test/a/,4\n" +
		"http://localhost:1313/a/,8\nhttp://localhost/a/,16\nhttps://ann@www.fork.test/a/,32\n"
	local, fork := Host{"localhost", 2, 24, false}, Host{"fork.test", 1, 32, false}
	taken := func(host Host) Host { return Host{host.Name, host.Rows, host.Views, true} }

	for name, test := range map[string]struct {
		file      string
		opts      Options
		views     int64
		others    []Host
		undecided bool
	}{
		"undecided":     {addresses, Options{Site: blog}, 7, []Host{fork, local}, true},
		"none":          {addresses, Options{Site: blog, Hosts: "none"}, 7, []Host{fork, local}, false},
		"all":           {addresses, Options{Site: blog, Hosts: "all"}, 63, []Host{taken(fork), taken(local)}, false},
		"one":           {addresses, Options{Site: blog, Hosts: "old.test, https://Fork.test/"}, 39, []Host{taken(fork), local}, false},
		"in a column":   {"hostname,page,views\nblog.test,/a/,1\n(not set),/a/,2\nfork.test,/a/,32\n", Options{Site: blog}, 3, []Host{fork}, true},
		"in JSON":       {`[{"url":"/a/","time":1},{"url":"https://fork.test/a/","time":32}]`, Options{Site: blog}, 1, []Host{fork}, true},
		"nothing else":  {"url,views\nfork.test/a/,32\n", Options{Site: blog}, 0, []Host{fork}, true},
		"no hosts, one": {"url,views\nhttps://fork.test/a/,32\n", Options{}, 32, nil, false},
		"no hosts, two": {"url,views\nfork.test/a/,32\nblog.test/a/,1\n", Options{}, 33, []Host{taken(fork), {"blog.test", 1, 1, true}}, true},
	} {
		t.Run(name, func(t *testing.T) {
			got := must(readString(test.file, test.opts))
			if diff := cmp.Diff([]any{test.views, test.others, test.undecided}, []any{got.Pages["/a/"].Views, got.OtherHosts, got.HostsUndecided}); diff != "" {
				t.Errorf("(-want +got):\n%s", diff)
			}
		})
	}

	const report = "Page path and screen class,Hostname,Views\n,,40\n/a/,blog.test,8\n/a/,fork.test,32\n"
	if got := must(readString(report, Options{Site: blog, Hosts: "none"})); got.Site.Views != 8 {
		t.Errorf("the site's total is %d, want the 8 of its own host", got.Site.Views)
	}
}
