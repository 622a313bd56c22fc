package browser

import (
	"net/http"
	"testing"

	"github.com/tally/tally/internal/testenv"
)

var manyClaps = testenv.Settings{"TALLY_REACTIONS": "like|dislike,love,clap*10", "TALLY_REACTION_LIMIT": "100000/1h"}

func TestALikeIsPressedUnderEverySpellingOfThePage(t *testing.T) {
	b := newBlog(t, pages{
		"/a/": script + reactions, "/a.html": script + reactions, "/": script + `<tally-reactions slug="a"></tally-reactions>`,
	})
	b.visit("/a/?m=1")
	b.react("like")
	for _, path := range []string{"/a/", "/a/?source=rss", "/a.html", "/"} {
		b.visit(path)
		b.Expect(`reaction("like")`, "1*")
	}
	b.react("like")
	b.has("/a/", 0, "like")
}

func TestTicketsSavedUnderASpellingKeepWorking(t *testing.T) {
	b := newBlog(t, pages{"/": "", "/a/": script + reactions})
	b.visit("/")
	for _, spelling := range []string{"/a/?m=1", "/a/?source=rss"} {
		b.post("/react", map[string]any{"path": "/a/", "kind": "like", "ticket": spelling}, new(any))
		b.Run(`localStorage["tally:page:` + spelling + `"] = '["` + spelling + `", {"like": 1}]'`)
	}
	// The first ticket becomes the page's, and the second stays with its spelling until it is empty.
	for _, path := range []string{"/a/?m=1", "/a/", "/a/?source=rss"} {
		b.visit(path)
		b.Expect(`reaction("like")`, "2*")
	}
	b.react("like")
	b.reload()
	b.Expect(`reaction("like")`, "1*")
	b.react("like")
	b.has("/a/", 0, "like")
}

func TestTwoTabsShowOneReadersLikeAndAnotherReaderAddsTheirs(t *testing.T) {
	b := newBlog(t, pages{"/a/": script + reactions + `<b data-tally="like" hidden></b>`})
	second, neighbour := readIn(b.NewTab(), b.origin), newReader(t, b.origin)
	b.visit("/a/")
	second.visit("/a/?source=rss")
	b.react("like")
	second.Expect(`[reaction("like"), ...shown("b")]`, []string{"1*", "1"})
	second.react("love")
	b.Expect(`["like", "love"].map(reaction)`, []string{"1*", "1*"})
	b.sentTimes("POST /react", 2)
	neighbour.visit("/a/")
	neighbour.react("like")
	b.has("/a/", 2, "like")
}

func TestClicksJustBeforeLeavingAreSent(t *testing.T) {
	b := newBlog(t, pages{"/a/": script + reactions, "/away/": "Away"}, manyClaps)
	b.visit("/a/")
	late := b.delayAnswers("/react")
	b.Run(`button("like").click()`)
	late.await(1)
	b.Run(`for (let i = 0; i < 8; i++) button("clap").click()`)
	b.Open(b.origin + "/away/")
	late.await(2)
	b.has("/a/", 1, "like")
	b.has("/a/", 8, "clap")

	late.end()
	b.visit("/a/")
	b.Expect(`["like", "clap"].map(reaction)`, []string{"1*", "8*"})
	b.has("/a/", 8, "clap")
}

func TestClickThatNeverArrivedIsFinishedOnTheNextVisit(t *testing.T) {
	b := newBlog(t, pages{"/a/": script + reactions, "/away/": "Away"})
	b.visit("/a/")
	b.react("like")
	b.answerWith(unavailable)
	b.react("dislike")
	b.Expect(`[...["like", "dislike"].map(reaction), message()]`, []string{"0", "1*", "No connection. Your reaction will be sent later."})
	b.visit("/away/")
	b.answerWith(nil)
	b.visit("/a/")
	b.Expect(`[...["like", "dislike"].map(reaction), message()]`, []string{"0", "1*", ""})
	b.has("/a/", 0, "like")
	b.has("/a/", 1, "dislike")
}

func TestClapsWhoseAnswerIsLostAreNotDoubled(t *testing.T) {
	b := newBlog(t, pages{"/a/": script + reactions}, manyClaps)
	b.visit("/a/")
	b.react("clap")
	late := b.delayAnswers("/react")
	b.Run(`button("clap").click()`)
	late.await(1)
	b.answerWith(nil)
	b.Run("clock.jump(8)")
	b.Expect(`[reaction("clap"), message() != ""]`, []any{"2*", true})
	b.wait(2)
	b.Expect(`[reaction("clap"), message()]`, []string{"2*", ""})
	b.sentTimes("POST /react", 3)
	b.has("/a/", 2, "clap")
}

func TestALateAnswerToTheViewLeavesTheLike(t *testing.T) {
	b := newBlog(t, pages{"/a/": script + views + reactions})
	b.visit("/a/")
	late := b.delayAnswers("/view")
	b.Run("clock.jump(6)")
	late.await(1)
	b.Run(`new Promise(resolve => { document.addEventListener("tally:react", () => resolve()); button("like").click() })`)
	late.end()
	b.Expect(`[...shown("#views"), reaction("like")]`, []string{"1", "1*"})
}

func TestALateAnswerToAReadLeavesTheView(t *testing.T) {
	b := newBlog(t, pages{"/a/": script + views + reactions})
	late := b.delayAnswers("/views")
	b.Open(b.origin + "/a/")
	late.await(1)
	b.Run("clock.jump(6)")
	b.Expect(`shown("#views")`, []string{"1"})
	late.end()
	b.Expect(`[...shown("#views"), reaction("like")]`, []string{"1", "0"})
}

func TestARequestThatAnotherTabOvertookIsPutRight(t *testing.T) {
	b := newBlog(t, pages{"/a/": script + reactions})
	second := readIn(b.NewTab(), b.origin)
	b.visit("/a/")
	second.visit("/a/")
	arrived, release := make(chan struct{}), make(chan struct{})
	b.answerWith(func(w http.ResponseWriter, r *http.Request) {
		b.answerWith(nil)
		close(arrived)
		<-release
		b.proxy.ServeHTTP(w, r)
	})
	b.Run(`button("like").click()`)
	<-arrived
	second.Expect(`reaction("like")`, "1*")
	second.react("dislike")
	b.Expect(`reaction("dislike")`, "1*")
	close(release)
	b.wait(0)
	b.has("/a/", 0, "like")
	b.has("/a/", 1, "dislike")
}
