package store

import (
	"context"
	"encoding/json"
	"strings"
	"time"

	"github.com/redis/go-redis/v9"
)

// Import is the record of one source of numbers.
type Import struct {
	Name   string    `json:"-"`
	Format string    `json:"format"`
	At     time.Time `json:"at"`
}

func (s *Site) sharesKey(source Import) string { return s.keys.shares(source.Name) }

// Imports lists the site's imports by name.
func (s *Site) Imports(ctx context.Context) (imports []Import, err error) {
	err = s.store.link.scan(ctx, redis.Cmdable.HScan, s.keys.imports(), "", func(name, value string) {
		source := Import{Name: name}
		_ = json.Unmarshal([]byte(value), &source) // the name is all that the numbers depend on
		imports = append(imports, source)
	})
	return sortedOnce(imports, func(a, b Import) int { return strings.Compare(a.Name, b.Name) }), err
}

// Shares returns what an import gave each page, by the name that the import used, and SiteEntry.
func (s *Site) Shares(ctx context.Context, name string) (shares []Entry, err error) {
	err = s.store.link.scan(ctx, redis.Cmdable.HScan, s.keys.shares(name), "", func(path, share string) {
		shares = append(shares, Entry{path, Record(share)})
	})
	return sortedOnce(shares, byPath), err
}

// PutShares records an import whose numbers are in the counts already.
func (s *Site) PutShares(ctx context.Context, source Import, shares []Entry) error {
	record, err := json.Marshal(source)
	if err != nil {
		return err
	}
	if err := s.store.link.putFields(ctx, s.keys.counts(), []string{fieldImported, "1"}); err != nil {
		return err
	}
	if err := s.store.link.putFields(ctx, s.keys.imports(), []string{source.Name, string(record)}); err != nil {
		return err
	}
	pairs := make([]string, 0, 2*len(shares))
	for _, share := range shares {
		pairs = append(pairs, share.Path, string(share.Record))
	}
	return s.store.link.putFields(ctx, s.sharesKey(source), pairs)
}

// ForgetImport drops an import's records and changes no count.
func (s *Site) ForgetImport(ctx context.Context, name string) error {
	if err := s.store.link.dropKeys(ctx, s.keys.shares(name)); err != nil {
		return err
	}
	return s.store.link.dropFields(ctx, s.keys.imports(), []string{name})
}
