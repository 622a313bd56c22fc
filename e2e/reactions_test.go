package e2e

import (
	"maps"
	"testing"
)

// kinds fills in a zero for each default kind that is not given.
func kinds(given object) object {
	all := object{"like": 0, "dislike": 0, "love": 0, "clap": 0}
	maps.Copy(all, given)
	return all
}

func TestLikeAndDislikeExcludeEachOther(t *testing.T) {
	t.Parallel()
	c, _ := serve(t, nil)
	c.post("/react", object{"path": "/a", "kind": "like", "ticket": "ann"}).
		shows(object{"path": "/a/", "counted": true, "reactions": kinds(object{"like": 1}), "mine": object{"like": 1}})
	c.react("/a/", "love", 1, "ann").shows(object{"mine": object{"like": 1, "love": 1}})
	c.react("/a/", "like", 1, "bob").shows(object{"mine": object{"like": 1}})
	c.react("/a/", "dislike", 1, "ann").
		shows(object{"reactions": kinds(object{"like": 1, "dislike": 1, "love": 1}), "mine": object{"dislike": 1, "love": 1}})
	c.react("/a/", "dislike", -1, "ann").
		shows(object{"reactions": kinds(object{"like": 1, "love": 1}), "mine": object{"love": 1}})
}

func TestSameLikeFifteenTimesIsOne(t *testing.T) {
	t.Parallel()
	c, _ := serve(t, nil)
	c.react("/a/", "like", 1, "ann").counts()
	for range 14 {
		c.react("/a/", "like", 1, "ann").
			shows(object{"counted": false, "reason": "unchanged", "reactions": kinds(object{"like": 1}), "mine": object{"like": 1}})
	}
}

func TestFifteenReadersOnOneAddressEachClap(t *testing.T) {
	t.Parallel()
	c, _ := serve(t, nil)
	tickets := numbered("ticket-%d", 15)
	concurrently(t, len(tickets), func(i int) { c.react("/a/", "clap", 1, tickets[i]).counts() })
	c.get("/reactions?path=/a/").shows(object{"reactions": kinds(object{"clap": 15})})
}

func TestOnlyItsHolderTakesAReactionBack(t *testing.T) {
	t.Parallel()
	c, redis := serve(t, nil)
	c.react("/a/", "like", 1, "ann").counts()
	changesNothing(t, redis, func() {
		unchanged := object{"counted": false, "reason": "unchanged", "reactions": kinds(object{"like": 1}), "mine": object{}}
		c.react("/a/", "like", -1, "bob").shows(unchanged)
		c.react("/a/", "like", -1, "").shows(unchanged)
		c.react("/never/", "like", -1, "ann").shows(object{"reason": "unchanged", "reactions": kinds(nil)})
	})
	serveFrom(t, redis.URL(), nil).react("/a/", "like", -1, "ann").shows(object{"counted": true, "reactions": kinds(nil)})
}

func TestCallsWithoutATicketShareAPool(t *testing.T) {
	t.Parallel()
	c, _ := serve(t, nil)
	c.react("/a/", "like", 1, "ann").counts()
	for _, step := range []struct {
		delta, likes int
		counted      bool
	}{{1, 2, true}, {1, 3, true}, {-1, 2, true}, {-1, 1, true}, {-1, 1, false}} {
		c.react("/a/", "like", step.delta, "").
			shows(object{"counted": step.counted, "reactions": kinds(object{"like": step.likes}), "mine": object{}})
	}
}

func TestFastClicksEndAsTheLastOneLeftIt(t *testing.T) {
	t.Parallel()
	c, _ := serve(t, settings{"TALLY_REACTION_LIMIT": "10000/1h"})
	concurrently(t, 400, func(i int) {
		a := c.react("/a/", []string{"like", "dislike"}[i%2], []int{1, 1, -1}[i%3], "ann")
		mine, _ := a.field("mine").(object)
		a.shows(object{"reactions": kinds(mine)})
		if len(mine) > 1 {
			a.fail("want one of like and dislike at most")
		}
	})
	c.react("/a/", "like", 1, "ann").shows(object{"reactions": kinds(object{"like": 1})})
	c.react("/a/", "like", -1, "ann").shows(object{"reactions": kinds(nil)})
}

func TestKindsMayBeEmojiAndRepeatable(t *testing.T) {
	t.Parallel()
	c, _ := serve(t, settings{"TALLY_REACTIONS": "👍|👎,clap*3"})
	for held := 1; held <= 3; held++ {
		c.react("/a/", "clap", 1, "ann").shows(object{"counted": true, "mine": object{"clap": held}})
	}
	c.react("/a/", "clap", 1, "ann").shows(object{"reason": "unchanged", "mine": object{"clap": 3}})
	c.react("/a/", "clap", -1, "ann").shows(object{"counted": true, "mine": object{"clap": 2}})
	c.react("/a/", "👍", 1, "ann").counts()
	c.react("/a/", "👎", 1, "ann").shows(object{"reactions": object{"👍": 0, "👎": 1, "clap": 2}})
	c.react("/a/", "like", 1, "ann").refuses(400, "bad_request", "clap")
}

func TestSeveralClapsGoInOneRequest(t *testing.T) {
	t.Parallel()
	c, redis := serve(t, settings{"TALLY_REACTIONS": "clap*10|boo"})
	c.react("/a/", "clap", 1, "").counts()
	c.react("/a/", "boo", 1, "ann").counts()
	c.react("/a/", "clap", 8, "ann").shows(object{"reactions": object{"clap": 9, "boo": 0}, "mine": object{"clap": 8}})
	c.react("/a/", "clap", 8, "ann").shows(object{"counted": true, "mine": object{"clap": 10}})
	c.react("/a/", "clap", -3, "ann").shows(object{"counted": true, "mine": object{"clap": 7}})
	c.react("/a/", "clap", -10, "ann").shows(object{"reactions": object{"clap": 1, "boo": 0}, "mine": object{}})
	changesNothing(t, redis, func() {
		for _, sign := range []int{1, -1} {
			c.react("/a/", "clap", 11*sign, "ann").refuses(400, "bad_request", "delta")
			c.react("/a/", "clap", 2*sign, "").refuses(400, "bad_request", "ticket")
		}
	})
}

func TestSayingAllThatATicketHoldsIsSafeToRepeat(t *testing.T) {
	t.Parallel()
	c, redis := serve(t, settings{"TALLY_REACTIONS": "like|dislike,love,clap*10"})
	hold := func(mine object) answer {
		return c.post("/react", object{"path": "/a/", "mine": mine, "ticket": "ann"})
	}
	first := object{"like": 1, "clap": 8}
	hold(first).shows(object{"counted": true, "reactions": kinds(first), "mine": first})
	changesNothing(t, redis, func() {
		hold(first).shows(object{"reason": "unchanged", "reactions": kinds(first), "mine": first})
		hold(object{"clap": -1}).refuses(400, "bad_request", "mine")
		hold(object{"clap": "1"}).refuses(400, "bad_request", "mine")
		c.post("/react", object{"path": "/a/", "mine": first}).refuses(400, "bad_request", "ticket")
		c.post("/react", object{"path": "/a/", "mine": first, "kind": "like", "ticket": "ann"}).refuses(400, "bad_request", "kind")
	})
	hold(object{"dislike": 1, "clap": 2}).shows(object{"reactions": kinds(object{"dislike": 1, "clap": 2})})
	hold(object{"like": 5, "dislike": 1, "clap": 99, "views": 7}).shows(object{"mine": object{"like": 1, "clap": 10}})
	hold(object{}).shows(object{"counted": true, "reactions": kinds(nil), "mine": object{}})
}
