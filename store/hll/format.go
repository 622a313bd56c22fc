package hll

import (
	"errors"
	"strings"
)

// A value starts with "HYLL", the encoding, three spare bytes and a cached count of eight.
// The cache's top bit marks it as stale, which makes Redis count for itself.
const (
	denseMagic  = "HYLL\x00"
	sparseMagic = "HYLL\x01"
	staleCount  = "\x00\x00\x00" + "\x00\x00\x00\x00\x00\x00\x00\x80"
	headerSize  = len(denseMagic + staleCount)
)

// ErrInvalid means that a value is not a HyperLogLog, or is a damaged one.
var ErrInvalid = errors.New("not a valid HyperLogLog")

// Parse reads a value that Redis or Encode wrote.
func Parse(value string) (*Sketch, error) {
	switch {
	case len(value) < headerSize:
		return nil, ErrInvalid
	case strings.HasPrefix(value, sparseMagic):
		return parseSparse(value[headerSize:])
	case strings.HasPrefix(value, denseMagic):
		return parseDense(value[headerSize:])
	default:
		return nil, ErrInvalid
	}
}

// Encode returns the value as Redis stores it: sparse while that is small, then dense.
func (s *Sketch) Encode() string {
	if body, ok := s.sparse(); ok {
		return sparseMagic + staleCount + string(body)
	}
	return denseMagic + staleCount + string(s.dense())
}
