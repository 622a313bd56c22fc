// Package refusal is the error for a request that Tally turns down, as opposed to one that it fails at.
package refusal

import (
	"time"

	"github.com/tally/tally/internal/phrase"
)

// Code names a kind of refusal, for programs.
type Code string

// The codes.
const (
	BadRequest    Code = "bad_request"
	TooManyPages  Code = "too_many_pages"
	Damaged       Code = "damaged"
	ForeignOrigin Code = "foreign_origin"
	KeyRequired   Code = "key_required"
	Blocked       Code = "blocked"
	RateLimited   Code = "rate_limited"
)

// Refusal is a request that was turned down and changed nothing.
// A client is shown only its Message, and not the words of any error that wraps it.
type Refusal struct {
	Code       Code
	Message    phrase.Phrase // what is wrong and how to fix it
	RetryAfter time.Duration // with RateLimited
}

func (r *Refusal) Error() string { return r.Message.String() }

// Phrase implements phrase.Error.
func (r *Refusal) Phrase() phrase.Phrase { return r.Message }

// New returns a *Refusal.
func New(code Code, format string, args ...any) error {
	return &Refusal{Code: code, Message: phrase.New(format, args...)}
}

// Mistake refuses a request that is wrong in itself, such as one with a bad path or an unreadable file.
func Mistake(format string, args ...any) error { return New(BadRequest, format, args...) }

// Wait returns a *Refusal that ends after wait, rounded up to a second.
func Wait(wait time.Duration, why string) error {
	wait = (wait + time.Second - 1).Truncate(time.Second)
	return &Refusal{Code: RateLimited, Message: phrase.New("%s: try again in %s", phrase.Fixed(why), wait), RetryAfter: wait}
}
