package titles

import (
	"bufio"
	"compress/gzip"
	"context"
	"encoding/xml"
	"errors"
	"io"
	"net/http"
	"path"
	"slices"
	"strings"

	"golang.org/x/net/html/charset"

	"github.com/tally/tally/internal/page"
)

const (
	maxSitemaps     = 10
	maxSitemapBytes = 10 << 20 // once unpacked
)

// listSitemap lists the pages in the sitemaps that robots.txt names, or else in sitemap.xml beside the home page.
// Whichever of the site's hosts a sitemap is said to be on, it is read from the site's origin.
func (c *client) listSitemap(ctx context.Context, add func(name string)) error {
	defer c.http.CloseIdleConnections()
	var sitemaps []string
	addSitemap := func(link string) {
		if target, ok := c.onSite(c.site.URL, link); ok && len(sitemaps) < maxSitemaps && !slices.Contains(sitemaps, target) {
			sitemaps = append(sitemaps, target)
		}
	}
	err := c.getFile(ctx, "/robots.txt", func(file io.Reader) error { return readRobots(file, addSitemap) })
	if len(sitemaps) == 0 {
		addSitemap(page.URL(c.Origin(), path.Join(path.Dir(c.site.Home), "sitemap.xml")))
	}
	for i := 0; i < len(sitemaps) && err == nil; i++ {
		err = c.getFile(ctx, sitemaps[i], func(file io.Reader) error {
			return readSitemap(file, addSitemap, func(link string) { c.addPage(c.site.URL, link, add) })
		})
	}
	return err
}

// getFile reads a file if the site has it.
func (c *client) getFile(ctx context.Context, target string, read func(io.Reader) error) error {
	return c.get(ctx, c.Origin()+target, func(response *http.Response) error {
		if response.StatusCode != http.StatusOK {
			return nil
		}
		return read(response.Body)
	})
}

func readRobots(file io.Reader, addSitemap func(link string)) error {
	text, err := io.ReadAll(io.LimitReader(file, maxPageBytes))
	for line := range strings.Lines(string(text)) {
		if field, link, _ := strings.Cut(line, ":"); strings.EqualFold(strings.TrimSpace(field), "sitemap") {
			addSitemap(link)
		}
	}
	return err
}

// readSitemap reads a list of pages, or of further sitemaps, for as long as it is XML.
func readSitemap(file io.Reader, addSitemap, addPage func(link string)) (err error) {
	buffered := bufio.NewReader(file)
	file = buffered
	if magic, _ := buffered.Peek(2); string(magic) == "\x1f\x8b" {
		if file, err = gzip.NewReader(buffered); err != nil {
			return err
		}
	}
	decoder := xml.NewDecoder(io.LimitReader(file, maxSitemapBytes))
	decoder.CharsetReader, decoder.Strict = charset.NewReaderLabel, false
	adders := map[string]func(string){"sitemap": addSitemap, "url": addPage}
	for err == nil {
		var token xml.Token
		token, err = decoder.Token()
		if start, ok := token.(xml.StartElement); ok && adders[start.Name.Local] != nil {
			var entry struct {
				Link string `xml:"loc"`
			}
			if err = decoder.DecodeElement(&entry, &start); err == nil {
				adders[start.Name.Local](entry.Link)
			}
		}
	}
	if _, isNotXML := errors.AsType[*xml.SyntaxError](err); isNotXML || errors.Is(err, io.EOF) {
		return nil
	}
	return err
}
