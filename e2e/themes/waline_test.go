package themes

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// withEachWaline runs a test on the pages of clients, with each version's scripts at /pageview.js and /waline.js.
func withEachWaline(t *testing.T, test func(t *testing.T, dir string)) {
	for version, scripts := range map[string]string{"2": "/npm/waline2/dist/%s.mjs", "3": "/npm/@waline/client/dist/%s.js"} {
		t.Run("Waline "+version, func(t *testing.T) {
			dir := copySite(t, clients)
			forward := func(name string) error {
				return os.WriteFile(filepath.Join(dir, name+".js"), fmt.Appendf(nil, `export * from "`+scripts+`"`, name), 0o600)
			}
			must(t, errors.Join(forward("pageview"), forward("waline")))
			test(t, dir)
		})
	}
}

func TestWalinePageViews(t *testing.T) {
	withEachWaline(t, func(t *testing.T, dir string) {
		t.Run("it counts its own page once and only reads another", func(t *testing.T) {
			b := newBlog(t, dir, nil)
			for range 2 {
				b.visit("/hello/")
				b.shows([]string{".here", ".other"}, "42", "700")
			}
			want := seeded
			want.hello++
			want.siteViews++
			b.holds(want)
		})
		testRefusedViews(t, dir, []string{".here"}, "")
	})
}

func TestWalineListsOfLongPathsAndPathsWithCommas(t *testing.T) {
	paths := []string{"/posts/hello,-world/", "/hello/"}
	for i := range 300 {
		paths = append(paths, fmt.Sprintf("/posts/%s%d/", strings.Repeat("茶", 40), i))
	}
	list, err := json.Marshal(append(paths, "/你好/"))
	must(t, err)
	want := slices.Concat([]string{"1", "41"}, slices.Repeat([]string{"0"}, 299), []string{"1", "700"})

	_, inParts, _ := strings.Cut(section(t, "drop-in.md", "Waline"), "on a long list\n")
	inParts, _, _ = strings.Cut(inParts, "```")
	withEachWaline(t, func(t *testing.T, dir string) {
		b := newBlog(t, dir, nil)
		b.post("/view", `{"path": "`+paths[0]+`"}`, new(any))
		b.post("/view", `{"path": "`+paths[301]+`"}`, new(any))
		for _, ask := range []string{`pageviewCount({serverURL: "` + docsAddress + `", update: false})`, inParts} {
			b.Open(b.origin + "/list/")
			b.Run(`document.body.innerHTML = ` + string(list) + `.map(path =>
				'<span class="waline-pageview-count" data-path="' + encodeURI(path) + '"></span>').join(" ")`)
			b.Run(strings.ReplaceAll(ask, docsAddress, b.api))
			b.shows([]string{"span"}, want...)
		}
	})
}

func TestWalineVotesGoToTheKindsInOrder(t *testing.T) {
	withEachWaline(t, func(t *testing.T, dir string) {
		b := newBlog(t, dir, nil)
		votes := []string{".wl-reaction-votes"}
		b.visit("/reactions/")
		b.shows(votes, "12", "0", "25")

		b.Click(`document.querySelectorAll(".wl-reaction-votes")[0]`)
		b.shows(votes, "13", "0", "25")
		want := seeded
		want.likes++
		b.holds(want)

		b.Click(`document.querySelectorAll(".wl-reaction-votes")[2]`)
		b.shows(votes, "12", "0", "26")
		want = seeded
		want.loves++
		b.holds(want)
	})
}
