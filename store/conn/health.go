package conn

import (
	"fmt"
	"log/slog"
	"strings"
	"sync"
	"time"
)

const (
	// The pause between tries is a quarter of the outage so far: a hiccup costs
	// nothing, and a long failure one try in maxPause.
	outagePerPause = 4
	maxPause       = 5 * time.Second
	// quietFor keeps a cause that comes and goes from filling the log.
	quietFor = time.Minute
)

// access is what a call needs of Redis. Where reading fails, writing does too.
type access int

const (
	reading access = iota
	writing
	neither
)

// health keeps track of whether Redis is failing. It logs each cause once, and spaces out the tries.
type health struct {
	log *slog.Logger

	mu       sync.Mutex
	outage   *outage // nil while all is well
	loggedAt map[*cause]time.Time
}

type outage struct {
	err            error
	cause          *cause
	met            access // by this kind of call
	since, nextTry time.Time
	logged         bool
}

func newHealth(log *slog.Logger) *health { return &health{log: log, loggedAt: map[*cause]time.Time{}} }

// Unavailable wraps an error as ErrUnavailable, without logging it.
func Unavailable(err error) error { return fmt.Errorf("%w: %w", ErrUnavailable, withoutArguments{err}) }

// withoutArguments cuts off the arguments that Redis echoes for a command it does not know. AUTH's is the password.
type withoutArguments struct{ error }

func (e withoutArguments) Unwrap() error { return e.error }

func (e withoutArguments) Error() string {
	text, _, _ := strings.Cut(e.error.Error(), ", with args")
	return text
}

// failure returns the error that such a call would probably get.
func (h *health) failure(access access) error {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.outage != nil && access >= h.outage.cause.stops {
		return h.outage.err
	}
	return nil
}

// admit is failure, but now and then lets a call through to try.
func (h *health) admit(access access) error {
	h.mu.Lock()
	defer h.mu.Unlock()
	o := h.outage
	if o == nil || access < o.cause.stops {
		return nil
	}
	now := time.Now()
	if now.Before(o.nextTry) {
		return o.err
	}
	o.nextTry = now.Add(min(now.Sub(o.since)/outagePerPause, maxPause))
	return nil
}

// report takes a call's result, and returns its error as ErrUnavailable.
func (h *health) report(access access, err error) error {
	h.mu.Lock()
	defer h.mu.Unlock()
	if err == nil {
		h.succeeded(access)
		return nil
	}
	h.failed(access, err)
	return Unavailable(err)
}

func (h *health) succeeded(access access) {
	// A read that works says nothing about a failure that only a write met.
	if o := h.outage; o != nil && (access >= o.met || o.cause.stops == reading) {
		if o.logged {
			h.log.Info("Redis works again", "after", time.Since(o.since).Round(time.Second))
		}
		h.outage = nil
	}
}

func (h *health) failed(access access, err error) {
	cause, now := causeOf(err), time.Now()
	if cause.stops == writing { // a PING can meet that too
		access = writing
	}
	if h.outage == nil || h.outage.cause != cause {
		h.outage = &outage{err: Unavailable(err), cause: cause, met: access, since: now}
	}
	if cause != localDisk && !h.outage.logged && now.Sub(h.loggedAt[cause]) > quietFor {
		h.log.Error("Redis is failing, so readers get 503", "cause", cause.name, "fix", cause.fix, "error", withoutArguments{err})
		h.loggedAt[cause], h.outage.logged = now, true
	}
}
