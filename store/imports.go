package store

import (
	"context"
	"encoding/json"
	"strings"
	"time"

	"github.com/redis/go-redis/v9"

	"github.com/tally/tally/store/record"
)

// Import is the record of one source of numbers.
type Import struct {
	Name   string    `json:"-"`
	Format string    `json:"format"`
	At     time.Time `json:"at"`
	// BySlug tells ReplaceShares that the source names its pages by bare slugs, as the pages that it makes then record.
	BySlug bool `json:"-"`
}

// Imports lists the site's imports by name.
func (n *Numbers) Imports(ctx context.Context) (imports []Import, err error) {
	err = n.redis.Scan(ctx, redis.Cmdable.HScan, n.keys.imports(), "", func(name, value string) {
		source := Import{Name: name}
		_ = json.Unmarshal([]byte(value), &source) // the name is all that the numbers depend on
		imports = append(imports, source)
	})
	return sortedOnce(imports, func(a, b Import) int { return strings.Compare(a.Name, b.Name) }), err
}

// Shares returns what an import gave each page, by the name that the import used, and SiteEntry.
func (n *Numbers) Shares(ctx context.Context, name string) (shares []Entry, err error) {
	err = n.redis.Scan(ctx, redis.Cmdable.HScan, n.keys.shares(name), "", func(path, share string) {
		shares = append(shares, Entry{path, record.Record(share)})
	})
	return sortedOnce(shares, byPath), err
}

// PutShares records an import whose numbers are in the counts already.
func (n *Numbers) PutShares(ctx context.Context, source Import, shares []Entry) error {
	text, _ := json.Marshal(source) // nothing in it can fail
	if err := n.redis.PutFields(ctx, n.keys.counts(), fieldImported, "1"); err != nil {
		return err
	}
	if err := n.redis.PutFields(ctx, n.keys.imports(), source.Name, string(text)); err != nil {
		return err
	}
	pairs := make([]string, 0, 2*len(shares))
	for _, share := range shares {
		pairs = append(pairs, share.Path, string(share.Record))
	}
	return n.redis.PutFields(ctx, n.keys.shares(source.Name), pairs...)
}

// ForgetImport drops an import's records and changes no count.
func (n *Numbers) ForgetImport(ctx context.Context, name string) error {
	if err := n.redis.DropKeys(ctx, n.keys.shares(name)); err != nil {
		return err
	}
	return n.redis.DropFields(ctx, n.keys.imports(), name)
}
