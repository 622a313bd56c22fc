package embedded

import (
	"fmt"
	"testing"
)

func TestASnapshotIsIndependentOfTheLiveData(t *testing.T) {
	e, err := Open("")
	if err != nil {
		t.Fatal(err)
	}
	defer e.Close()
	write := func(value string) {
		commands := [][]string{{"ZADD", "z", "1", value}, {"HSET", "h", value, value}, {"SADD", "s", value}}
		if _, err := newSession(e).answer(t.Context(), commands); err != nil {
			t.Fatal(err)
		}
	}
	write("a")
	records, _, err := e.snapshot()
	before := fmt.Sprint(records)
	write("b")
	if after := fmt.Sprint(records); err != nil || len(records) != 3 || after != before {
		t.Errorf("was %s, is %s, %v", before, after, err)
	}
}
