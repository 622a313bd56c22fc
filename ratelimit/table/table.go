// Package table remembers the heaviest of many keys in a fixed space, so that a flood of new ones allocates nothing.
package table

import "hash/maphash"

const slotsPerRow = 8

// Table holds only a hash of each key, which picks its row. If that is full, a new key replaces
// the lightest there, since forgetting that one gives away the least. It is for one goroutine at a time.
type Table[Key comparable, Value any] struct {
	seed   maphash.Seed // secret, so that nobody can aim at another's row
	rows   [][slotsPerRow]slot[Value]
	weight func(*Value) int64
}

type slot[Value any] struct {
	hash  uint64
	value Value
}

// New returns a table with room for so many keys.
func New[Key comparable, Value any](size int, weight func(*Value) int64) *Table[Key, Value] {
	return &Table[Key, Value]{maphash.MakeSeed(), make([][slotsPerRow]slot[Value], size/slotsPerRow), weight}
}

// Get returns a key's value, which is zero if the table does not have it.
func (t *Table[Key, Value]) Get(key Key) (value Value) {
	if s, _ := t.find(maphash.Comparable(t.seed, key)); s != nil {
		return s.value
	}
	return value
}

// At makes room for a key if need be, and returns its value for changing. That is good until the next call.
func (t *Table[Key, Value]) At(key Key) *Value {
	hash := maphash.Comparable(t.seed, key)
	s, row := t.find(hash)
	if s == nil {
		s = &row[0]
		for i := range row {
			if t.weight(&row[i].value) < t.weight(&s.value) {
				s = &row[i]
			}
		}
		*s = slot[Value]{hash: hash}
	}
	return &s.value
}

func (t *Table[Key, Value]) find(hash uint64) (found *slot[Value], row *[slotsPerRow]slot[Value]) {
	row = &t.rows[hash%uint64(len(t.rows))]
	for i := range row {
		if row[i].hash == hash {
			return &row[i], row
		}
	}
	return nil, row
}
