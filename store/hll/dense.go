package hll

// The dense encoding packs four registers of six bits into three bytes, lowest bits first.
const (
	denseBits = 6
	denseSize = registers * denseBits / 8
)

func parseDense(body string) (*Sketch, error) {
	if len(body) != denseSize {
		return nil, ErrInvalid
	}
	s := new(Sketch)
	for i := 0; i < registers; i, body = i+4, body[3:] {
		group := uint32(body[0]) | uint32(body[1])<<8 | uint32(body[2])<<16
		for j := range 4 {
			s.ranks[i+j] = uint8(group >> (j * denseBits) & (1<<denseBits - 1))
		}
	}
	return s, nil
}

func (s *Sketch) dense() []byte {
	body := make([]byte, 0, denseSize)
	for i := 0; i < registers; i += 4 {
		var group uint32
		for j := range 4 {
			group |= uint32(s.ranks[i+j]) << (j * denseBits)
		}
		body = append(body, byte(group), byte(group>>8), byte(group>>16))
	}
	return body
}
