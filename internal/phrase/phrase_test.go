package phrase

import (
	"errors"
	"fmt"
	"io"
	"testing"
)

func TestPhrasesAreTranslatedAndWhatTheyQuoteIsNot(t *testing.T) {
	const upgrade = "upgrade Tally"
	inner := Errorf("%s is not hidden", "/100%d/")
	for _, test := range []struct {
		phrase           Phrase
		english, chinese string
	}{
		{Phrase{}, "", ""},
		{Fixed("100% unknown"), "100% unknown", "100% unknown"},
		{Join([]Phrase{Fixed(upgrade), Fixed(upgrade)}), "upgrade Tally; upgrade Tally", "请升级 Tally；请升级 Tally"},
		{New("line %d: %v", 3, upgrade), "line 3: upgrade Tally", "第 3 行：upgrade Tally"},
		{New("line %d: %v", 3, errors.New(upgrade)), "line 3: upgrade Tally", "第 3 行：upgrade Tally"},
		{New("line %d: %v", 3, inner), "line 3: /100%d/ is not hidden", "第 3 行：/100%d/ 没有被隐藏"},
		{New("line %d: %v", 3, fmt.Errorf("Get: %w", inner)), "line 3: Get: /100%d/ is not hidden", "第 3 行：Get: /100%d/ 没有被隐藏"},
	} {
		if got := test.phrase.In(English); got != test.english || fmt.Sprint(test.phrase) != test.english {
			t.Errorf("got %q, want %q", got, test.english)
		}
		if got := test.phrase.In(Chinese); got != test.chinese {
			t.Errorf("got %q, want %q", got, test.chinese)
		}
	}
}

func TestErrorfWraps(t *testing.T) {
	if err := Errorf("reading: %w", io.EOF); !errors.Is(err, io.EOF) || err.Error() != "reading: EOF" {
		t.Errorf("got %q, want it to wrap io.EOF", err)
	}
}
