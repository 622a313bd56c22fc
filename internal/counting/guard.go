package counting

import (
	"cmp"
	"context"
	"crypto/subtle"
	"net/netip"

	"github.com/tally/tally/internal/counting/bot"
	"github.com/tally/tally/internal/refusal"
	"github.com/tally/tally/internal/site"
	"github.com/tally/tally/ratelimit"
	"github.com/tally/tally/store"
)

// Caller is what a request says of who sent it.
type Caller struct {
	Site            string // the site's name, if it gave one
	Origin, Referer string
	Bearer          string
	Addr            netip.Addr
	UserAgent       string
	Prefetch        bool
	FromBrowser     bool // even if it hides the page, as an image with no referrer does

	CanProve bool   // its protocol can carry a challenge and a proof
	Proof    string // that it has solved one

	// The address and user agent of the reader for whom the owner's server calls. They are ignored without the API key.
	ReaderIP, ReaderAgent string
}

// Reason says why a write was not counted.
type Reason string

// The reasons.
const (
	Repeat        Reason = "repeat"    // the same visitor saw the page within TALLY_REPEAT_WINDOW
	Bot           Reason = "bot"       // a crawler, or a browser that loads the page in advance
	Preview       Reason = "preview"   // the page is on localhost
	Unchanged     Reason = "unchanged" // the reaction was given already, or there is none to take back
	Challenged    Reason = "challenge" // the address has used what it may without a proof
	PastAllowance Reason = "allowance" // it has used all that it may today, or cannot send a proof
)

// admitted is a caller who is not blocked, with the site that the request is for.
type admitted struct {
	Caller
	site    *site.Site
	numbers *store.Numbers
	host    string // of the page that sent the request
	hasKey  bool
}

// admit begins every read and write: it refuses a blocked address, and works out which site is meant.
func (s *Service) admit(caller Caller) (admitted, error) {
	r := admitted{Caller: caller, host: site.HostOf(cmp.Or(caller.Origin, caller.Referer))}
	key := s.config.APIKey
	r.hasKey = key != "" && subtle.ConstantTimeCompare([]byte(caller.Bearer), []byte(key)) == 1
	if r.hasKey {
		r.UserAgent = cmp.Or(caller.ReaderAgent, caller.UserAgent)
		if caller.ReaderIP != "" {
			addr, err := netip.ParseAddr(caller.ReaderIP)
			if err != nil {
				return r, refusal.Mistake("ip must be one IPv4 or IPv6 address, with no port")
			}
			r.Addr = addr.Unmap().WithZone("")
		}
	}

	var known bool
	if caller.Site != "" {
		if r.site, known = s.config.Sites.Named(caller.Site); !known {
			return r, refusal.Mistake("there is no site named %.64q: add it to TALLY_SITES, or leave site out", caller.Site)
		}
	} else if r.site, known = s.config.Sites.ForHost(r.host); !known {
		r.site = s.config.Sites.Default()
	}
	if r.numbers = s.numbers[r.site]; s.config.Blocked.Contains(r.Addr) {
		return r, refusal.New(refusal.Blocked, "this address is listed in TALLY_BLOCKED")
	}
	return r, nil
}

// mayWrite returns an error for a caller who may not write, and a Reason for one who gets the numbers
// but is not counted, such as a bot. With neither, the write goes ahead.
func (s *Service) mayWrite(r *admitted) (Reason, error) {
	fromBrowser := r.FromBrowser || r.Origin != "" || r.Referer != ""
	switch {
	case !r.hasKey && s.config.APIKey != "" && (!fromBrowser || r.Bearer != ""):
		return "", refusal.New(refusal.KeyRequired, "send the value of TALLY_API_KEY in the header Authorization: Bearer KEY")
	case site.IsLocal(r.host):
		if s.config.Sample == nil {
			return Preview, nil
		}
	case fromBrowser && !r.hasKey && (!r.site.Has(r.host) || (s.config.APIKey != "" && !r.site.ListsHosts)):
		s.refused.note(r.host)
		return "", foreignOrigin(r)
	}
	if r.Prefetch || bot.Is(r.UserAgent) {
		return Bot, nil
	}
	return "", nil
}

func foreignOrigin(r *admitted) error {
	setting := "TALLY_HOSTS"
	if r.site.Name != site.DefaultName {
		setting = "the site " + r.site.Name + " in TALLY_SITES"
	}
	if r.host == "" {
		return refusal.New(refusal.ForeignOrigin, "a page that hides its host, or has none (Origin: null), may not count: serve it from a host of %s", setting)
	}
	return refusal.New(refusal.ForeignOrigin, "pages on %.253s may not count here: if this Tally is yours, add that host to %s", r.host, setting)
}

// limit is a rate limit, with the name of the setting that holds it.
type limit struct {
	*ratelimit.Limiter
	setting string
}

// spend counts one request against the address's limit.
func (l limit) spend(ctx context.Context, r *admitted) error {
	if !r.payer().IsValid() {
		return nil
	}
	if wait, ok := l.Allow(ctx, r.Addr); !ok {
		return refusal.Wait(wait, "this address is over "+l.setting)
	}
	return nil
}

// admitRead is for a read that needs Redis. It returns the context to make it with.
func (s *Service) admitRead(ctx context.Context, r *admitted) (context.Context, error) {
	if err := s.checkCommandsLeft(r); err != nil {
		return ctx, err
	}
	if err := s.readLimit.spend(ctx, r); err != nil {
		return ctx, err
	}
	return s.charged(ctx, r), s.moveSlugPages(ctx, r)
}
