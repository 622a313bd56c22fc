package browser

import (
	"net/http"
	"strings"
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

func TestClapsGatherIntoFewRequests(t *testing.T) {
	b := newBlog(t, pages{"/a/": script + reactions}, testenv.Settings{"TALLY_REACTIONS": "like,love,clap*10"})
	b.visit("/a/")
	b.react("like")
	b.Run(`for (let i = 0; i < 10; i++) button("clap").click(); clock.pass(0)`)
	b.sentTimes("POST /react", 3) // the like, the first clap, and the other nine
	b.has("/a/", 10, "clap")
	b.react("clap")
	b.react("love")
	b.sentTimes("POST /react", 2)
	b.Expect(`[...["like", "love", "clap"].map(reaction), message()]`, []string{"1*", "1*", "0", ""})
	b.has("/a/", 0, "clap")
	b.has("/a/", 1, "love")
}

func TestSlowClapsStayWithinTheDefaultLimit(t *testing.T) {
	b := newBlog(t, pages{"/a/": script + reactions}, testenv.Settings{"TALLY_REACTIONS": "like,love,clap*10"})
	b.visit("/a/")
	b.react("like")
	for range 11 {
		b.react("clap")
	}
	b.react("love")
	b.has("/a/", 0, "clap")
	b.has("/a/", 1, "love")
}

func TestRefusedClickGoesBackAndSaysWhy(t *testing.T) {
	for host, why := range map[string]string{
		"localhost":      "Reactions are not counted in a preview.",
		"fork.blog.test": "Your reaction could not be counted.",
	} {
		t.Run(host, func(t *testing.T) {
			b := newBlog(t, pages{"/a/": `<html lang="en"><title>A</title><main><h1>A</h1>` + script + reactions + "</main>"})
			b.addReactions("/a/", "like", 5)
			b.origin = strings.Replace(b.origin, "blog.test", host, 1)
			b.visit("/a/")
			b.react("like")
			b.wait(600)
			b.Expect(`[reaction("like"), message()]`, []string{"5", why})
			b.CheckAccessibility(testenv.NodeModules(t, "."))
			b.reload()
			b.Expect(`[reaction("like"), message()]`, []string{"5", ""})
			b.sentTimes("POST /react", 1)
		})
	}
}

func TestClickOverTheRateLimitSaysSoAndIsSentLater(t *testing.T) {
	b := newBlog(t, pages{"/a/": script + reactions}, testenv.Settings{"TALLY_REACTION_LIMIT": "5/24h", "TALLY_TRUSTED_PROXIES": "127.0.0.1"})
	b.addReactions("/a/", "like", 5)
	b.visit("/a/")
	b.react("like")
	b.Expect(`[reaction("like"), message()]`, []string{"6*", "Too many clicks. Your reaction will be sent later."})
	b.answerWith(func(w http.ResponseWriter, r *http.Request) {
		r.Header.Set("X-Forwarded-For", "10.0.0.2") // the limit has not been used from here
		b.proxy.ServeHTTP(w, r)
	})
	b.wait(2)
	b.Expect(`[reaction("like"), message()]`, []string{"6*", ""})
	b.has("/a/", 6, "like")
}

func TestLabelsAndMessagesFollowTheLanguageWithNoExtraRequest(t *testing.T) {
	const labels = `inside("tally-reactions", "[part=label]").map(label => label.textContent)`
	b := newBlog(t, pages{
		"/sv/": `<html lang="sv">` + script + reactions,
		"/zh/": `<html lang="en"><main lang="zh-CN">` + script + reactions,
	}, testenv.Settings{"TALLY_REACTIONS": "like,wow"})
	b.origin = strings.Replace(b.origin, "blog.test", "localhost", 1)
	b.visit("/zh/")
	b.Expect(labels, []string{"赞", "Wow"})
	b.sent("POST /views")

	b.visit("/sv/")
	b.react("like")
	b.Expect(labels, []string{"Gilla", "Wow"})
	b.Expect("message()", "Reaktioner räknas inte i en förhandsvisning.")
	b.Run(`document.documentElement.lang = "zh-TW"`)
	b.Expect(labels, []string{"讚", "Wow"})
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
