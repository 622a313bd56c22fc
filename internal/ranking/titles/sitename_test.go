package titles

import "testing"

func TestATitleLosesTheSitesNameAndNothingElse(t *testing.T) {
	notes, docs, motto := head{title: "Tea Notes"}, head{title: "Welcome | Tea Docs"}, head{title: "Tea Notes - leaves (and water)"}
	for _, test := range []struct {
		home, page head
		want       string
	}{
		{notes, head{title: "Sencha | Tea Notes", ogTitle: "Sencha - Tea Notes"}, "Sencha"},
		{notes, head{title: "Sencha - Tea Notes", ogTitle: "Sencha - Tea Notes"}, "Sencha"},
		{notes, head{title: "Matcha [ Tea Notes ]"}, "Matcha"},
		{notes, head{title: "Assam • Tea Notes"}, "Assam"},
		{notes, head{title: "玉露｜Tea Notes"}, "玉露"},
		{notes, head{title: "【Tea Notes】玉露"}, "玉露"},
		{notes, head{title: "Tea Notes | Rooibos"}, "Rooibos"},
		{notes, head{title: "Rooibos | Tea Notes | Herbal"}, "Rooibos | Herbal"},
		{docs, head{title: "Brewing | Tea Docs"}, "Brewing"},
		{motto, head{title: "Assam | Tea Notes"}, "Assam"},
		{motto, head{title: "Assam - Tea Notes - leaves (and water)"}, "Assam"},
		{head{title: "Home"}, head{title: "Assam « Tea Notes", siteName: "Tea Notes"}, "Assam"},

		{notes, head{title: "Green - or black? | Tea Notes"}, "Green - or black?"},
		{notes, head{title: "Green | black"}, "Green | black"},
		{notes, head{title: "Brewing [part 1] - Tea Notes"}, "Brewing [part 1]"},
		{notes, head{title: "Why I write Tea Notes"}, "Why I write Tea Notes"},
		{notes, head{title: "Tea Notes: a year on"}, "Tea Notes: a year on"},
		{notes, head{title: "Anti-Tea Notes"}, "Anti-Tea Notes"},
		{notes, head{title: "Tea Notes - a year on | Tea Notes"}, "Tea Notes - a year on"},
		{notes, head{title: "Tea Notes | Tea Notes"}, "Tea Notes"},
		{docs, head{title: "Welcome - members | Guide | Tea Docs", ogTitle: "Welcome - members"}, "Welcome - members"},
		{docs, head{title: "Welcome | Guide | Tea Docs", ogTitle: "Tea Docs"}, "Welcome | Guide"},
		{head{}, head{title: "Assam - "}, "Assam - "},
	} {
		if got := test.page.ownTitle(test.home); got != test.want {
			t.Errorf("%+v on %q: got %q, want %q", test.page, test.home.title, got, test.want)
		}
	}
}
