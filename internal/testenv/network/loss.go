package network

import (
	"sync/atomic"

	"github.com/Shopify/toxiproxy/v2/toxics"
)

func init() { toxics.Register("loss", new(loss)) }

// loss is a toxic that spares new connections. The stock ones would break those too,
// and then a write that is sent again could never arrive twice.
type loss struct {
	era    atomic.Int64 // a connection from an earlier one is dead
	hangUp atomic.Bool
	lost   atomic.Int64
}

// NewState notes the era in which a connection began.
func (l *loss) NewState() any { return l.era.Load() }

// Pipe carries one direction of one connection.
func (l *loss) Pipe(stub *toxics.ToxicStub) {
	for {
		select {
		case <-stub.Interrupt:
			return
		case packet := <-stub.Input:
			switch {
			case packet == nil:
				stub.Close()
				return
			case stub.State != l.era.Load():
				l.lost.Add(1)
			case l.hangUp.Swap(false):
				l.lost.Add(1)
				stub.Close()
				return
			default:
				stub.Output <- packet
			}
		}
	}
}
