package reaction

import "testing"

func TestSlotsFollowTheOrderOfTheKinds(t *testing.T) {
	kinds := Kinds{{Name: "like"}, {Name: "love"}}
	for slot, want := range map[int]string{-1: "", 0: "like", 1: "love", 2: ""} {
		if kind, ok := kinds.Slot(slot); kind.Name != want || ok != (want != "") {
			t.Errorf("Slot(%d) = %q, %t; want %q", slot, kind.Name, ok, want)
		}
	}
}
