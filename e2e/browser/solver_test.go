package browser

import (
	"context"
	"crypto/sha256"
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"

	"github.com/tally/tally/internal/testenv"
	"github.com/tally/tally/internal/testenv/chromium"
)

// longestPrefix is as long as Tally's may be.
var longestPrefix = strings.Repeat("p", 47)

// challengeFor returns a challenge whose solution is n, as JSON.
func challengeFor(n, limit int) string {
	return fmt.Sprintf(`{"prefix": %q, "hash": "%x", "max": %d}`, longestPrefix, sha256.Sum256([]byte(proofOf(n))), limit)
}

func proofOf(n int) string { return fmt.Sprint(longestPrefix, n) }

// newSolverPage opens a page that has imported the solver's solve.
func newSolverPage(t *testing.T) *blog {
	t.Helper()
	b := newBlog(t, pages{"/": ""})
	b.visit("/")
	b.Run(`import("` + b.url + `/solver.js").then(({solve}) => { window.solve = solve })`)
	return b
}

func (r *reader) slowCPU(times float64) {
	chromium.Act(r.Tab, func(ctx context.Context, _ *chromedp.Target) (any, error) {
		return chromedp.Call(ctx, emulation.SetCPUThrottlingRate, emulation.SetCPUThrottlingRateParams{Rate: times})
	})
}

// turnAwayClicks answers every reaction with 7 likes, an empty mine and the given fields.
func (b *blog) turnAwayClicks(fields string) {
	b.answerWith(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path != "/react" {
			b.proxy.ServeHTTP(w, r)
			return
		}
		w.Header().Set("Access-Control-Allow-Origin", "*")
		_, _ = fmt.Fprintf(w, `{"reactions": {"like": 7}, "mine": {}, "counted": false, %s}`, fields)
	})
}

func TestSolverTriesFromZeroToMaxAndOneChallengeAtATime(t *testing.T) {
	b := newSolverPage(t)
	b.Run(fmt.Sprintf(`window.results = [];
		for (const challenge of [%s, %s, %s]) solve(challenge).then(proof => results.push(proof), () => results.push("none"))`,
		challengeFor(4000, 4000), challengeFor(1001, 1000), challengeFor(0, 4000)))
	b.Expect("results", []string{proofOf(4000), "none", proofOf(0)})
}

func TestPageKeepsRunningWhileASlowCPUSolves(t *testing.T) {
	const guesses = 50_000
	b := newSolverPage(t)
	b.slowCPU(4)
	// Turns are counted, not timed, so that a busy machine cannot fail the test.
	turns := chromium.Eval[int](b.Tab, `(async () => {
		const {port1, port2} = new MessageChannel();
		let turns = 0;
		port1.onmessage = () => port2.postMessage(++turns);
		port2.postMessage(turns);
		await solve(`+challengeFor(guesses, guesses)+`);
		port1.close();
		return turns;
	})()`)
	if want := guesses / 1000; turns < want {
		t.Errorf("the page had %d turns during %d guesses, want at least %d", turns, guesses, want)
	}
}

func TestClickThatIsTurnedAwayGoesBackAndKeepsEarlierReactions(t *testing.T) {
	for name, c := range map[string]struct {
		fields   string
		requests int
	}{
		"allowance":          {`"reason": "allowance"`, 1},
		"endless challenges": {`"reason": "challenge", "challenge": ` + challengeFor(1, 9), 1 + 3},
		"no solution":        {`"reason": "challenge", "challenge": ` + challengeFor(10, 9), 1},
	} {
		t.Run(name, func(t *testing.T) {
			b := newBlog(t, pages{"/a/": script + reactions})
			b.visit("/a/")
			b.react("love")
			b.takeRequests()
			b.turnAwayClicks(c.fields)
			b.react("like")
			b.Expect(`["like", "love"].map(reaction)`, []string{"0", "1*"}) // a refusal's numbers may be old, and are not taken
			b.sentTimes("POST /react", c.requests)

			b.answerWith(nil)
			b.reload()
			b.react("love")
			b.has("/a/", 0, "love")
		})
	}
}

// documentedSnippets returns the code in the API docs' section on challenges, pointed at b's Tally.
func (b *blog) documentedSnippets() (write, solveInNode string) {
	b.t.Helper()
	docs, err := os.ReadFile("../../docs/api.md")
	if err != nil {
		b.t.Fatal(err)
	}
	_, section, _ := strings.Cut(strings.ReplaceAll(string(docs), "https://YOUR-APP.fly.dev", b.url), "\n## Challenges\n")
	snippets := regexp.MustCompile("(?s)```js\n(.*?)```").FindAllStringSubmatch(section, 2)
	if len(snippets) < 2 {
		b.t.Fatal("docs/api.md has lost a snippet under Challenges")
	}
	return snippets[0][1], snippets[1][1]
}

func TestDocumentedSnippetSolvesInAPage(t *testing.T) {
	b := newClassroomBlog(t, pages{"/": ""})
	b.useFreeAllowance("/a/")
	write, _ := b.documentedSnippets()
	b.visit("/")
	b.Run(write + `write("view", {path: "/a/"})`)
	b.sent("POST /view", getSolver, "POST /view")
	b.has("/a/", freeViews+1, "views")
}

func TestDocumentedSnippetSolvesInNode(t *testing.T) {
	b := newClassroomBlog(t, nil)
	b.useFreeAllowance("/a/")
	write, solve := b.documentedSnippets()
	write = regexp.MustCompile(`.*await import.*`).ReplaceAllString(write, "")
	node := exec.CommandContext(t.Context(), testenv.Program(t, "node"), "--input-type=module")
	node.Stdin = strings.NewReader(solve + write + `await write("react", {path: "/a/", kind: "like"})`)
	if output, err := node.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	b.sent("POST /react", "POST /react")
	b.has("/a/", freeReactions+1, "like")
}
