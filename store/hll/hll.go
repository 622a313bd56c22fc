// Package hll is a HyperLogLog that hashes, counts and is stored just as Redis's is,
// so that a value can move between the two with GET and SET.
package hll

import "math/bits"

const (
	indexBits = 14
	registers = 1 << indexBits
	rankBits  = 64 - indexBits
	seed      = 0xadc83b19
)

// Sketch estimates how many different elements it was given. The zero value is empty.
type Sketch struct {
	ranks [registers]uint8
}

// Add notes an element and reports whether that changed the sketch.
func (s *Sketch) Add(element string) bool {
	hash := murmur64A([]byte(element), seed)
	index := hash % registers
	rank := uint8(bits.TrailingZeros64(hash>>indexBits|1<<rankBits)) + 1
	if rank <= s.ranks[index] {
		return false
	}
	s.ranks[index] = rank
	return true
}

// Merge adds every element of other.
func (s *Sketch) Merge(other *Sketch) {
	for i, rank := range other.set {
		s.ranks[i] = max(s.ranks[i], rank)
	}
}

// Union parses sketches as Redis stores them, and returns one with the elements of all.
func Union(stored ...string) (*Sketch, error) {
	union := new(Sketch)
	for _, text := range stored {
		sketch, err := Parse(text)
		if err != nil {
			return nil, err
		}
		union.Merge(sketch)
	}
	return union, nil
}
