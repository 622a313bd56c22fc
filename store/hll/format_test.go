package hll

import (
	"errors"
	"testing"
)

func TestDamagedValuesAreRefused(t *testing.T) {
	const sparse, dense = sparseMagic + staleCount, denseMagic + staleCount
	for name, value := range map[string]string{
		"empty":              "",
		"other text":         "a string that is long enough",
		"unknown encoding":   "HYLL\x02" + staleCount + "\x7f\xff",
		"short dense":        dense + "\x00",
		"too few registers":  sparse + "\x7f\xfe",
		"too many registers": sparse + "\x7f\xff\x80",
		"half an opcode":     sparse + "\x7f",
	} {
		if _, err := Parse(value); !errors.Is(err, ErrInvalid) {
			t.Errorf("%s: got %v, want ErrInvalid", name, err)
		}
	}
}

func TestEveryRankSurvivesEncoding(t *testing.T) {
	for rank := range uint8(rankBits + 2) {
		var s Sketch
		for _, i := range []int{0, 1, 2, 3, 4, 69, 135, registers - 1} {
			s.ranks[i] = rank
		}
		if parsed, err := Parse(s.Encode()); err != nil || *parsed != s {
			t.Errorf("rank %d did not come back: %v", rank, err)
		}
	}
}
