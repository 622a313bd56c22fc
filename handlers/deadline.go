package handlers

import "time"

// How long a client may keep the server waiting.
const (
	idleTimeout     = 75 * time.Second // longer than a proxy's, so that the proxy hangs up first
	exchangeTimeout = 10 * time.Second // for a request to arrive, or an answer to leave
	// slack is how far off a deadline may be.
	slack = 250 * time.Millisecond
)

// deadline tells a socket of a new deadline only if it has moved far. The server's own
// timeouts would read the clock and reset a timer three times for each request.
type deadline struct{ at instant }

func (d *deadline) move(to instant, set func(time.Time) error) {
	if time.Duration(to-d.at).Abs() > slack {
		d.at = to
		_ = set(started.Add(time.Duration(to))) // a closed socket fails its next use too
	}
}

// instant is the time since the process started, which is cheaper to read than the date.
type instant int64

var started = time.Now()

func now() instant { return instant(time.Since(started)) }

func (i instant) add(d time.Duration) instant { return i + instant(d) }
