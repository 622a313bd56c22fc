package testenv

import "testing"

// Binary returns the path of the real program, for a test in which something else starts it.
func Binary(t testing.TB) string {
	t.Helper()
	binary, err := buildOnce()
	if err != nil {
		t.Fatal(err)
	}
	return binary
}
