package titles

import (
	"bytes"
	"context"
	"errors"
	"io"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"time"

	"golang.org/x/net/html/charset"
	"golang.org/x/time/rate"

	"github.com/tally/tally/internal/page"
	"github.com/tally/tally/internal/phrase"
	"github.com/tally/tally/internal/site"
)

const (
	fetchTimeout = 5 * time.Second
	maxPageBytes = 1 << 20
	maxRedirects = 5
	userAgent    = "Mozilla/5.0 (compatible; TallyBot/1; +https://github.com/tally/tally)"
)

// fetched is the site's answer for one address.
type fetched struct {
	head
	status  int
	address *url.URL // after redirects
}

func (f fetched) link() string { return f.address.RequestURI() }

// client asks one site for its pages, and cannot be led away from it.
type client struct {
	site  *site.Site
	namer *page.Namer
	http  *http.Client
	pace  *rate.Limiter
}

func newClient(s *site.Site, namer *page.Namer, requestsPerSecond rate.Limit) *client {
	return &client{s, namer, newHTTPClient(s), rate.NewLimiter(requestsPerSecond, concurrency)}
}

// Origin is what goes before a title's link.
func (c *client) Origin() string { return c.site.URL.Scheme + "://" + c.site.URL.Host }

func newHTTPClient(s *site.Site) *http.Client {
	return &http.Client{
		Timeout: fetchTimeout,
		Transport: &http.Transport{
			ForceAttemptHTTP2:      true,
			MaxIdleConnsPerHost:    concurrency,
			IdleConnTimeout:        10 * time.Second,
			MaxResponseHeaderBytes: 64 << 10,
		},
		CheckRedirect: func(next *http.Request, via []*http.Request) error {
			if port := next.URL.Port(); !s.Has(next.URL.Hostname()) || (port != "" && port != s.URL.Port()) {
				return redirectError{phrase.Errorf("it redirects to %s, which is not one of the site's hosts", next.URL.Host)}
			}
			if len(via) > maxRedirects {
				return redirectError{phrase.Errorf("it redirects too often")}
			}
			return nil
		},
	}
}

// fetch reads the head of the page at an address.
func (c *client) fetch(ctx context.Context, address string) (page fetched, err error) {
	err = c.get(ctx, address, func(response *http.Response) error {
		page = fetched{status: response.StatusCode, address: response.Request.URL}
		if page.status != http.StatusOK {
			return nil
		}
		text, err := textOf(response)
		if err != nil {
			return err
		}
		page.head, err = readHead(text)
		page.noindex = page.noindex || slices.ContainsFunc(response.Header.Values("X-Robots-Tag"), saysNoindex)
		return err
	})
	return page, err
}

// require is fetch for a page that must be there.
func (c *client) require(ctx context.Context, name string) (fetched, error) {
	got, err := c.fetch(ctx, page.URL(c.Origin(), name))
	if err == nil && got.status != http.StatusOK {
		err = statusError(got.status)
	}
	return got, err
}

var charsetTag = regexp.MustCompile(`(?i)<meta\s[^>]*charset\s*=[^>]*>`)

// textOf puts the page's <meta charset> first. A browser heeds a late one too, but the library reads only 1,024 bytes for it.
func textOf(response *http.Response) (io.Reader, error) {
	page, err := io.ReadAll(io.LimitReader(response.Body, maxPageBytes))
	if err != nil || len(page) == 0 { // the library takes an empty page for a failure
		return http.NoBody, err
	}
	return charset.NewReader(bytes.NewReader(slices.Concat(charsetTag.Find(page), page)), response.Header.Get("Content-Type"))
}

// get hands the site's answer to read. It fails if there is none, or one that says nothing about the address.
// If the instance was frozen meanwhile, a failure is not the site's, so it asks again.
func (c *client) get(ctx context.Context, address string, read func(*http.Response) error) error {
	for {
		attempt, stop := untilFrozen(ctx)
		err := c.getOnce(attempt, address, read)
		if wasFrozen := stop(); err == nil || !wasFrozen {
			return err
		}
		c.http.CloseIdleConnections()
	}
}

func (c *client) getOnce(ctx context.Context, address string, read func(*http.Response) error) error {
	if err := c.pace.Wait(ctx); err != nil {
		return err
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil {
		return err
	}
	request.Header.Set("User-Agent", userAgent)
	request.Header.Set("Accept", "text/html, */*;q=0.1")
	response, err := c.http.Do(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	if response.StatusCode == http.StatusTooManyRequests || response.StatusCode > http.StatusInternalServerError {
		return statusError(response.StatusCode)
	}
	return read(response)
}

// statusError is an answer that was not the one hoped for.
type statusError int

func (e statusError) Error() string { return e.Phrase().String() }

func (e statusError) Phrase() phrase.Phrase {
	return phrase.New("it answers %d %s", int(e), http.StatusText(int(e)))
}

func asksForRest(err error) bool {
	return errors.Is(err, statusError(http.StatusTooManyRequests)) || errors.Is(err, statusError(http.StatusServiceUnavailable))
}

// redirectError is a redirect that the client does not follow.
type redirectError struct{ error }

func (e redirectError) Unwrap() error { return e.error }
