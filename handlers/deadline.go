package handlers

import "time"

// slack is how far off a connection's deadline may be.
const slack = 250 * time.Millisecond

// deadline spares the runtime's timers. The server moves a connection's deadlines three times
// for each request, but the socket need only learn of one before it is used, and if it has moved far.
type deadline struct{ wanted, set time.Time }

func (d *deadline) apply(set func(time.Time) error) {
	if d.wanted.Sub(d.set).Abs() > slack {
		d.set = d.wanted
		_ = set(d.set) // a closed socket fails its next use too
	}
}
