package store

import (
	"encoding/base64"
	"encoding/binary"
	"math/bits"
)

// Today is a site's views and visitors since midnight in the owner's zone.
type Today struct{ Views, Visitors int64 }

// newToday allows for an estimate that runs high, and for views that the owner has taken away.
func newToday(views, visitors int64) Today { return Today{views, min(visitors, views)} }

// appendDraw tells lua/daily.lua which of its registers a hashed visitor falls in, and with what rank.
func appendDraw(draws []byte, visitor string) []byte {
	var hash [12]byte
	_, _ = base64.RawURLEncoding.Decode(hash[:], []byte(visitor)) // with no visitor, the draw is not used
	rank := 1 + bits.LeadingZeros32(binary.BigEndian.Uint32(hash[2:]))
	return append(draws, '0'+hash[0]%64, '0'+hash[1]%64, '0'+byte(rank))
}
