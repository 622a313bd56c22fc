package store

import (
	"testing"
	"time"
)

func TestATitleIsReadAsItWasStored(t *testing.T) {
	due := time.Date(2027, 3, 10, 12, 0, 0, 0, time.UTC)
	for _, title := range []Title{
		{},
		{Text: `"Fish" & <chips> \ 读书 🎉` + "\u2028", Link: "/?p=1&lang=zh", Due: due},
		{Unlisted: "404", Due: due},
	} {
		if got := decodeTitle(title.encode()); got != title {
			t.Errorf("got %+v, want %+v", got, title)
		}
	}
	if got := decodeTitle(`{"novelty":[1],"title":"A"}`); got != (Title{Text: "A"}) {
		t.Errorf("with an unknown field, got %+v", got)
	}
}

func TestADamagedTitleIsAsNone(t *testing.T) {
	for _, text := range []string{"", "A", `{"title":"A"`, `{"title":7}`, `{"title":"A","due":"soon"}`} {
		if got := decodeTitle(text); got != (Title{}) {
			t.Errorf("%s gave %+v", text, got)
		}
	}
}
