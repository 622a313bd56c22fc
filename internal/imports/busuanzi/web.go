package busuanzi

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strings"
	"time"

	"golang.org/x/net/idna"

	"github.com/tally/tally/internal/phrase"
	"github.com/tally/tally/internal/site"
)

var (
	anywhere  = &http.Client{Timeout: 30 * time.Second}
	errNotWeb = phrase.Errorf("not an address that begins with http:// or https://")
)

func isWebAddress(address string) bool {
	parsed, err := url.Parse(address)
	return err == nil && (parsed.Scheme == "http" || parsed.Scheme == "https") && parsed.Host != ""
}

// asBrowsersSend spells an address as the Referer that Busuanzi has counted it under: the host in ASCII, the
// rest percent-encoded, and no fragment. Unlike net/url, it leaves brackets and existing escapes as they are.
func asBrowsersSend(address string) string {
	scheme, rest, isWhole := strings.Cut(address, "://")
	if !isWhole {
		return address
	}
	rest, _, _ = strings.Cut(rest, "#")
	hostEnd := strings.IndexAny(rest+"/", "/?")
	host, _ := idna.ToASCII(strings.ToLower(rest[:hostEnd])) // one that is not valid comes back as far as it is
	path, query, hasQuery := strings.Cut(rest[hostEnd:], "?")
	address = strings.ToLower(scheme) + "://" + host + escape(cmp.Or(path, "/"), "\"<>`{}")
	if hasQuery {
		address += "?" + escape(query, `"<>'`)
	}
	return address
}

// escape percent-encodes spaces, all but printable ASCII, and the characters in also.
func escape(text, also string) string {
	var escaped strings.Builder
	for _, c := range []byte(text) {
		if c <= ' ' || c > '~' || strings.IndexByte(also, c) >= 0 {
			fmt.Fprintf(&escaped, "%%%02X", c)
		} else {
			escaped.WriteByte(c)
		}
	}
	return escaped.String()
}

// onlyTo returns a client that neither an index nor a redirect can lead away from a site.
func onlyTo(s *site.Site) *http.Client {
	return &http.Client{Timeout: anywhere.Timeout, Transport: siteTransport{s}}
}

type siteTransport struct{ site *site.Site }

func (t siteTransport) RoundTrip(request *http.Request) (*http.Response, error) {
	if port := request.URL.Port(); !t.site.Has(request.URL.Hostname()) || (port != "" && port != t.site.URL.Port()) {
		return nil, phrase.Errorf("%s is not one of the site's hosts", request.URL.Host)
	}
	return http.DefaultTransport.RoundTrip(request)
}

// get returns the body of a 200. The referer may be "".
func get(ctx context.Context, client *http.Client, address, referer string) (io.ReadCloser, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil {
		return nil, err
	}
	request.Header.Set("User-Agent", userAgent)
	if referer != "" {
		request.Header.Set("Referer", referer)
	}
	response, err := client.Do(request)
	if err != nil {
		return nil, err
	}
	if response.StatusCode != http.StatusOK {
		response.Body.Close()
		return nil, phrase.Errorf("the server answered %d", response.StatusCode)
	}
	return response.Body, nil
}
