package titles

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"slices"
	"time"

	"golang.org/x/net/html/charset"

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
	status int
	link   string // the path and query, after redirects
}

// newClient returns a client that cannot be led away from the site.
func newClient(s *site.Site) *http.Client {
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
				return fmt.Errorf("it redirects to %s, which is not one of the site's hosts", next.URL.Host)
			}
			if len(via) > maxRedirects {
				return errors.New("it redirects too often")
			}
			return nil
		},
	}
}

// fetch fails if the site gave no answer, or one that says nothing about the page.
// If the instance was frozen meanwhile, a failure is not the site's, so it asks again.
func (r *Reader) fetch(ctx context.Context, address string) (fetched, error) {
	for {
		attempt, stop := untilFrozen(ctx)
		page, err := r.fetchOnce(attempt, address)
		if wasFrozen := stop(); err == nil || !wasFrozen {
			return page, err
		}
		r.client.CloseIdleConnections()
	}
}

func (r *Reader) fetchOnce(ctx context.Context, address string) (fetched, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil {
		return fetched{}, err
	}
	request.Header.Set("User-Agent", userAgent)
	request.Header.Set("Accept", "text/html")
	response, err := r.client.Do(request)
	if err != nil {
		return fetched{}, err
	}
	defer response.Body.Close()

	page := fetched{status: response.StatusCode, link: response.Request.URL.RequestURI()}
	if page.status == http.StatusTooManyRequests || page.status > http.StatusInternalServerError {
		return page, fmt.Errorf("it answers %s", response.Status)
	}
	if page.status != http.StatusOK {
		return page, nil
	}
	text, err := charset.NewReader(io.LimitReader(response.Body, maxPageBytes), response.Header.Get("Content-Type"))
	if err != nil {
		return page, err
	}
	page.head, err = readHead(text)
	page.noindex = page.noindex || slices.ContainsFunc(response.Header.Values("X-Robots-Tag"), saysNoindex)
	return page, err
}
