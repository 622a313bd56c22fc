package hll

import "encoding/binary"

// murmur64A is Austin Appleby's MurmurHash64A, reading words as little-endian.
func murmur64A(data []byte, seed uint64) uint64 {
	const multiplier, shift = 0xc6a4a7935bd1e995, 47

	hash := seed ^ uint64(len(data))*multiplier
	for ; len(data) >= 8; data = data[8:] {
		word := binary.LittleEndian.Uint64(data) * multiplier
		word = (word ^ word>>shift) * multiplier
		hash = (hash ^ word) * multiplier
	}
	if len(data) > 0 {
		var tail [8]byte
		copy(tail[:], data)
		hash = (hash ^ binary.LittleEndian.Uint64(tail[:])) * multiplier
	}
	hash = (hash ^ hash>>shift) * multiplier
	return hash ^ hash>>shift
}
