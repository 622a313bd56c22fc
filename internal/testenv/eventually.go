package testenv

import (
	"fmt"
	"testing"
	"time"
)

// Eventually waits for something outside the test's control, such as another process.
func Eventually(t testing.TB, what string, done func() bool) {
	t.Helper()
	for deadline := time.Now().Add(30 * time.Second); !done(); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("gave up waiting for %s", what)
		}
	}
}

// EventuallyEqual waits until read gives the wanted value, and logs each other value that it gives on the way.
func EventuallyEqual[T comparable](t testing.TB, what string, read func() T, want T) {
	t.Helper()
	last := want
	Eventually(t, fmt.Sprintf("%s to be %+v", what, want), func() bool {
		got := read()
		if got != want && got != last {
			t.Logf("%s: %+v", what, got)
		}
		last = got
		return got == want
	})
}
