package ratelimit_test

import (
	"testing"
	"time"

	"github.com/tally/tally/ratelimit"
)

func TestOnlyWrongGuessesSpendAndThenRightOnesWaitToo(t *testing.T) {
	var c clock
	l := ratelimit.NewLocal(reactions, c.now)
	for i := range reactions.Count {
		for _, right := range []bool{true, true, false} {
			if _, ok := l.Guess(reader, right); !ok {
				t.Fatalf("refused after %d wrong guesses", i)
			}
		}
	}
	for _, right := range []bool{true, false, true} {
		if wait, ok := l.Guess(reader, right); ok || wait != 30*time.Second {
			t.Fatalf("got %v, %v, want a refusal for 30s", wait, ok)
		}
	}
	c.advance(30 * time.Second)
	if _, ok := l.Guess(reader, true); !ok {
		t.Error("still refused after the wait")
	}
}
