package busuanzi

import (
	"bufio"
	"bytes"
	"cmp"
	"compress/gzip"
	"context"
	"encoding/xml"
	"io"
	"os"
	"strings"

	"golang.org/x/net/html/charset"

	"github.com/tally/tally/internal/phrase"
)

const (
	maxSitemapSize = 50 << 20 // once unpacked, as in the sitemap protocol
	maxSitemaps    = 1000
	maxPages       = 200_000
	maxAddressSize = 3 * 2048 // the protocol's, once percent-encoded

	gzipMagic = "\x1f\x8b"
)

// sitemap is a list of pages, or an index of further sitemaps.
type sitemap struct {
	Pages    []string `xml:"url>loc"`
	Sitemaps []string `xml:"sitemap>loc"`
}

// listPages returns each address once, as a browser spells it and in the order that it is listed.
func (s *Scraper) listPages(ctx context.Context, first string) ([]string, error) {
	pages := addressList{what: phrase.Fixed("pages"), limit: maxPages, seen: map[string]bool{}}
	sitemaps := addressList{what: phrase.Fixed("sitemaps"), limit: maxSitemaps, all: []string{first}, seen: map[string]bool{first: true}}
	for i := 0; i < len(sitemaps.all); i++ {
		location := sitemaps.all[i]
		// Only the owner may name a file; an index may not.
		found, err := s.readSitemap(ctx, location, i == 0)
		if err == nil {
			for i, address := range found.Pages {
				found.Pages[i] = asBrowsersSend(strings.TrimSpace(address))
			}
			err = cmp.Or(pages.add(found.Pages), sitemaps.add(found.Sitemaps))
		}
		if err != nil {
			return nil, phrase.Errorf("reading the sitemap %s: %w", location, err)
		}
	}
	if len(pages.all) == 0 {
		return nil, phrase.Errorf("%s lists no pages: give the site's sitemap.xml", first)
	}
	return pages.all, nil
}

func (s *Scraper) readSitemap(ctx context.Context, location string, mayBeFile bool) (*sitemap, error) {
	var body io.ReadCloser
	client, err := anywhere, errNotWeb
	if s.Site != nil {
		client, mayBeFile = onlyTo(s.Site), false
	}
	switch {
	case isWebAddress(location):
		body, err = get(ctx, client, location, "")
	case mayBeFile:
		body, err = os.Open(location)
	}
	if err != nil {
		return nil, err
	}
	defer body.Close()
	return parseSitemap(body)
}

func parseSitemap(body io.Reader) (*sitemap, error) {
	buffered := bufio.NewReader(body)
	text := &io.LimitedReader{R: buffered, N: maxSitemapSize}
	// The name does not tell: some servers send a .gz as an encoding, which arrives unpacked.
	if magic, _ := buffered.Peek(len(gzipMagic)); string(magic) == gzipMagic {
		unpacked, err := gzip.NewReader(buffered)
		if err != nil {
			return nil, err
		}
		text.R = unpacked
	}
	whole, err := io.ReadAll(text) // first, so that a file over the limit is refused unparsed
	if err != nil {
		return nil, err
	}
	if text.N == 0 {
		return nil, phrase.Errorf("it is larger than %d MB", maxSitemapSize>>20)
	}
	decoder := xml.NewDecoder(bytes.NewReader(whole))
	decoder.CharsetReader = charset.NewReaderLabel
	var found sitemap
	if err := decoder.Decode(&found); err != nil {
		return nil, phrase.Errorf("it is not a whole sitemap in XML: %w", err)
	}
	return &found, nil
}

// addressList is a bounded list without repeats.
type addressList struct {
	what  phrase.Phrase
	limit int
	all   []string
	seen  map[string]bool
}

func (l *addressList) add(addresses []string) error {
	for _, address := range addresses {
		switch address = strings.TrimSpace(address); {
		case l.seen[address]:
		case len(address) > maxAddressSize:
			return phrase.Errorf("the address that begins %.60q is longer than %d bytes", address, maxAddressSize)
		case len(l.all) == l.limit:
			return phrase.Errorf("it leads to more than %d %s", l.limit, l.what)
		default:
			l.seen[address] = true
			l.all = append(l.all, address)
		}
	}
	return nil
}
