package backup

import (
	"context"
	"hash"
	"io"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/tally/tally/internal/page"
	"github.com/tally/tally/internal/phrase"
)

// Backup is a file that was read to its end and found sound.
type Backup struct {
	At    time.Time // when it was made
	Sites []*SiteSummary

	file io.ReaderAt
}

// SiteSummary is what Open learned about one site in a backup.
type SiteSummary struct {
	Name  string
	Views int64

	id          hash.Hash // of its lines, by which an interrupted restore knows the same backup again
	secret      string    // the key with which the site hashes visitors and tickets
	origins     []string  // the sites whose counts it includes, each as store.Origin of its secret
	overrides   *page.Overrides
	pages       nameSet
	imports     nameSet
	tickets     int
	hasSketches bool
}

// Pages is how many pages the site has.
func (s *SiteSummary) Pages() int { return len(s.pages) }

// Open checks every line of a backup. The file must stay as it is until it has been restored.
func Open(ctx context.Context, file io.ReaderAt) (*Backup, error) {
	return OpenWithin(ctx, file, math.MaxInt)
}

// OpenWithin is Open for a server: it refuses a backup whose names need more than about so many bytes of memory.
func OpenWithin(ctx context.Context, file io.ReaderAt, memory int) (*Backup, error) {
	c := checker{names: nameSet{}, memory: memory}
	first, err := readLines(ctx, file, c.check)
	if err == nil {
		err = c.endSite()
	}
	if err != nil {
		return nil, err
	}
	return &Backup{At: first.At, Sites: c.sites, file: file}, nil
}

// Only returns the part of the backup that is about one site.
func (b *Backup) Only(name string) (*Backup, error) {
	names := b.SiteNames()
	i := slices.Index(names, name)
	if i < 0 {
		return nil, phrase.Errorf("the backup has no site %q; it has [%s]", name, strings.Join(names, ", "))
	}
	return &Backup{At: b.At, Sites: b.Sites[i : i+1], file: b.file}, nil
}

// SiteNames lists the sites in the order of the file.
func (b *Backup) SiteNames() []string {
	names := make([]string, len(b.Sites))
	for i, site := range b.Sites {
		names[i] = site.Name
	}
	return names
}
