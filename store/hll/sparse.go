package hll

import "encoding/binary"

// The sparse encoding lists runs of equal registers. Lengths and ranks are stored less one.
const (
	opZeros     = 0b0000_0000 // 00llllll: up to 64 zeros
	opManyZeros = 0b0100_0000 // 01llllll llllllll: up to 16,384 zeros
	opRanks     = 0b1000_0000 // 1rrrrrll: up to 4 registers of a rank up to 32

	maxZeros      = 64
	maxRanks      = 4
	maxSparseRank = 32
	maxSparseSize = 3000 // Redis's default for hll-sparse-max-bytes
)

func parseSparse(body string) (*Sketch, error) {
	s := new(Sketch)
	filled := 0
	for i := 0; i < len(body); i++ {
		var rank uint8
		var run int
		switch op := body[i]; {
		case op&opRanks != 0:
			rank, run = (op&^opRanks)>>2+1, int(op%maxRanks)+1
		case op&opManyZeros == 0:
			run = int(op) + 1
		case i+1 < len(body):
			i++
			run = int(op&^opManyZeros)<<8 + int(body[i]) + 1
		default:
			return nil, ErrInvalid
		}
		if filled+run > registers {
			return nil, ErrInvalid
		}
		for j := 0; rank > 0 && j < run; j++ {
			s.ranks[filled+j] = rank
		}
		filled += run
	}
	if filled != registers {
		return nil, ErrInvalid
	}
	return s, nil
}

// sparse reports false for a sketch that has outgrown the encoding.
func (s *Sketch) sparse() (body []byte, ok bool) {
	for rest := s.ranks[:]; len(rest) > 0; {
		rank, run := rest[0], 1
		if rank == 0 {
			run = leadingZeros(rest)
		}
		for run < min(len(rest), maxRanks) && rest[run] == rank {
			run++
		}
		rest = rest[run:]
		switch {
		case rank > 0:
			body = append(body, opRanks|(rank-1)<<2|byte(run-1))
		case run > maxZeros:
			body = append(body, opManyZeros|byte((run-1)>>8), byte(run-1))
		default:
			body = append(body, opZeros|byte(run-1))
		}
		if rank > maxSparseRank || headerSize+len(body) > maxSparseSize {
			return nil, false
		}
	}
	return body, true
}

// leadingZeros goes eight at a time, since most of a page's sketch is empty.
func leadingZeros(ranks []uint8) (n int) {
	for n+8 <= len(ranks) && binary.LittleEndian.Uint64(ranks[n:]) == 0 {
		n += 8
	}
	for n < len(ranks) && ranks[n] == 0 {
		n++
	}
	return n
}

// set yields the registers that are not zero.
func (s *Sketch) set(yield func(index int, rank uint8) bool) {
	for i := leadingZeros(s.ranks[:]); i < registers && yield(i, s.ranks[i]); {
		i += 1 + leadingZeros(s.ranks[i+1:])
	}
}
