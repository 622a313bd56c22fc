package browser

import (
	"testing"

	"github.com/chromedp/chromedp/kb"

	"github.com/tally/tally/internal/testenv"
)

const reactions = "<tally-reactions></tally-reactions>"

// react clicks a button and waits for the answer.
func (r *reader) react(kind string) {
	r.Click(`button("` + kind + `")`)
	r.wait(0)
}

func TestThereIsAButtonForEachConfiguredKind(t *testing.T) {
	b := newBlog(t, pages{"/a/": script + reactions}, testenv.Settings{"TALLY_REACTIONS": "wow,🎉,clap*3"})
	b.visit("/a/")
	b.Expect(`inside("tally-reactions", "button").map(button => button.dataset.kind)`, []string{"wow", "🎉", "clap"})
	b.react("🎉")
	b.has("/a/", 1, "🎉")
	for range 3 {
		b.react("clap")
	}
	b.Expect(`reaction("clap")`, "3*")
	b.has("/a/", 3, "clap")
}

func TestReactionIsRememberedAndToggles(t *testing.T) {
	b := newBlog(t, pages{"/a/": script + reactions, "/b/": script + reactions})
	b.addReactions("/a/", "like", 2)
	b.visit("/a/")
	b.react("like")
	b.visit("/b/")
	b.Expect(`reaction("like")`, "0")
	b.visit("/a/?utm_source=feed")
	b.Expect(`reaction("like")`, "3*")
	b.react("like")
	b.Expect(`reaction("like")`, "2")
	b.has("/a/", 2, "like")
}

func TestDislikeReplacesLike(t *testing.T) {
	b := newBlog(t, pages{"/a/": script + reactions})
	b.visit("/a/")
	b.react("like")
	b.react("love")
	b.react("dislike")
	b.Expect(`["like", "dislike", "love"].map(reaction)`, []string{"0", "1*", "1*"})
	b.has("/a/", 0, "like")
	b.has("/a/", 1, "dislike")
}

func TestClickShowsAtOnceAndGoesBackWithoutAnAnswer(t *testing.T) {
	b := newBlog(t, pages{"/a/": script + reactions})
	b.visit("/a/")
	b.react("like")
	b.answerWith(neverAnswer)
	b.Click(`button("dislike")`)
	b.Expect(`["like", "dislike"].map(reaction)`, []string{"0", "1*"})
	b.Expect(`clock.jump(60).then(() => ["like", "dislike"].map(reaction))`, []string{"1*", "0"})
}

func TestRefusedClickGoesBack(t *testing.T) {
	b := newBlog(t, pages{"/a/": script + reactions}, testenv.Settings{"TALLY_REACTION_LIMIT": "5/24h"})
	b.addReactions("/a/", "like", 5)
	b.visit("/a/")
	b.react("like")
	b.sentTimes("POST /react", 1)
	b.Expect(`reaction("like")`, "5")
	b.reload()
	b.Expect(`reaction("like")`, "5")
}

func TestFastClicksEndAsTheLastOneLeftIt(t *testing.T) {
	b := newBlog(t, pages{"/a/": script + reactions}, testenv.Settings{"TALLY_REACTION_LIMIT": "1000/1h"})
	b.visit("/a/")
	b.Run(`for (let i = 0; i < 15; i++) button("like").click(); clock.pass(0)`)
	b.Expect(`reaction("like")`, "1*")
	b.has("/a/", 1, "like")

	b.Run(`for (const kind of ["like", "dislike", "like", "dislike", "like", "like"]) button(kind).click(); clock.pass(0)`)
	b.Expect(`["like", "dislike"].map(reaction)`, []string{"0", "0"})
	b.has("/a/", 0, "like")
	b.has("/a/", 0, "dislike")
}

func TestTwoTabsOfOneReaderLikeOnceAndAnotherReaderAgain(t *testing.T) {
	b := newBlog(t, pages{"/a/": script + reactions})
	second, neighbour := readIn(b.NewTab(), b.origin), newReader(t, b.origin)
	b.visit("/a/")
	second.visit("/a/")
	b.react("like")
	second.react("love")
	second.Expect(`["like", "love"].map(reaction)`, []string{"1*", "1*"})
	neighbour.visit("/a/")
	neighbour.react("like")
	b.has("/a/", 2, "like")
}

func TestReactionsWorkByKeyboard(t *testing.T) {
	b := newBlog(t, pages{"/a/": script + reactions})
	b.visit("/a/")
	b.Press(kb.Tab + kb.Enter)
	b.wait(0)
	b.Press(kb.Tab + kb.Tab + " ")
	b.wait(0)
	b.Expect(`["like", "love"].map(reaction)`, []string{"1*", "1*"})
	b.Expect(`button("love").matches(":focus-visible")`, true)
}

func TestReactionsCanBeAnotherPagesAndRestyled(t *testing.T) {
	b := newBlog(t, pages{"/": script + `<style>tally-reactions::part(button) { color: rgb(1, 2, 3) }</style>
		<tally-reactions path="/a/"><i slot="icon-like">+</i><b slot="label-like">Gut</b></tally-reactions>`})
	b.visit("/")
	b.Expect(`[...document.querySelectorAll("[slot]")].map(given => button("like").contains(given.assignedSlot))`, []bool{true, true})
	b.Expect(`getComputedStyle(button("like")).color`, "rgb(1, 2, 3)")
	b.react("like")
	b.has("/a/", 1, "like")
	b.has("/", 0, "like")
}

func TestButtonsFitAFingerAndRespectReducedMotion(t *testing.T) {
	b := newBlog(t, pages{"/a/": script + reactions})
	b.Prefer("reduced-motion", "reduce")
	b.visit("/a/")
	b.react("like")
	b.Expect(`Math.min(button("like").offsetWidth, button("like").offsetHeight) >= 24`, true)
	b.Expect(`inside("tally-reactions", "*").map(element => getComputedStyle(element))
		.filter(style => style.animationName != "none" || parseFloat(style.transitionDuration)).length`, 0)
}
