package reaction_test

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/tally/tally/internal/reaction"
)

func parse(t *testing.T, text string) reaction.Kinds {
	t.Helper()
	var kinds reaction.Kinds
	if err := kinds.UnmarshalText([]byte(text)); err != nil {
		t.Fatal(err)
	}
	return kinds
}

func TestKindsKnowTheirRivalsAndMaximum(t *testing.T) {
	want := reaction.Kinds{
		{Name: "clap", Max: 10},
		{Name: "good", Max: 1, Rivals: []string{"meh", "bad"}},
		{Name: "meh", Max: 1, Rivals: []string{"good", "bad"}},
		{Name: "bad", Max: 1, Rivals: []string{"good", "meh"}},
	}
	if diff := cmp.Diff(want, parse(t, "clap*10, good|meh | bad,")); diff != "" {
		t.Error(diff)
	}
}

func TestAKindIsAWordOfAnyScriptOrAnEmoji(t *testing.T) {
	names := []string{"mind-blown_2", "赞", "पसंद", "👍🏽", "❤\uFE0F", "👩\u200D💻", "🇩🇪", "1\uFE0F\u20E3", "‼\uFE0F"}
	if diff := cmp.Diff(names, parse(t, strings.Join(names, ",")).Names()); diff != "" {
		t.Error(diff)
	}
}

func TestFindIgnoresTheEmojiSelector(t *testing.T) {
	kinds := parse(t, "like,❤\uFE0F,⭐")
	for sent, want := range map[string]string{"like": "like", "❤": "❤\uFE0F", "⭐\uFE0F": "⭐", "Like": "", "": ""} {
		if kind, ok := kinds.Find(sent); kind.Name != want || ok != (want != "") {
			t.Errorf("Find(%q) = %q, %v; want %q", sent, kind.Name, ok, want)
		}
	}
}

func TestSlotsFollowTheOrderOfTheKinds(t *testing.T) {
	kinds := parse(t, "like,love")
	for slot, want := range map[int]string{-1: "", 0: "like", 1: "love", 2: ""} {
		if kind, ok := kinds.Slot(slot); kind.Name != want || ok != (want != "") {
			t.Errorf("Slot(%d) = %q, %t; want %q", slot, kind.Name, ok, want)
		}
	}
}

func TestBadKindsAreRefused(t *testing.T) {
	for _, text := range []string{
		"", "like|", "like,like", "❤,❤\uFE0F", "views", "online", "1st", "a b", "a:b", "a=b", "<b>", "\uFE0F", "\xFF",
		"clap*0", "clap*1001", "clap*", strings.Repeat("a", 33), "a,b,c,d,e,f,g,h,i,j,k,l,m,n,o,p,q",
	} {
		if err := new(reaction.Kinds).UnmarshalText([]byte(text)); err == nil {
			t.Errorf("%q was accepted", text)
		}
	}
}

func TestOtherSpellingAddsOrDropsTheSelector(t *testing.T) {
	for one, other := range map[string]string{"❤": "❤\uFE0F", "1\u20E3": "1\uFE0F\u20E3", "❤\u200D🔥": "❤\uFE0F\u200D🔥", "👏": "👏"} {
		if there, back := reaction.OtherSpelling(one), reaction.OtherSpelling(other); there != other || back != one {
			t.Errorf("got %+q and %+q, want %+q and %+q", there, back, other, one)
		}
	}
}
