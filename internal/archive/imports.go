package archive

import (
	"cmp"
	"context"
	"encoding/json"

	"github.com/tally/tally/store"
	"github.com/tally/tally/store/record"
)

// copyImports keeps what the archive has where Redis has evicted the list of imports, or an import's shares.
func (s *lockedSite) copyImports(ctx context.Context) error {
	imports, err := s.numbers.Imports(ctx)
	if err != nil || (len(imports) == 0 && s.held.HasImported) {
		return err
	}
	records := map[string]string{}
	for _, source := range imports {
		text, _ := json.Marshal(source) // nothing in it can fail
		records[source.Name] = string(text)
		shares, err := s.numbers.Shares(ctx, source.Name)
		held := make(map[string]record.Record, len(shares))
		for _, share := range shares {
			if s.fits(share.Path) {
				held[share.Path] = share.Record
			}
		}
		if err == nil && len(shares) > 0 {
			_, err = mirror(ctx, s.transaction, sharesTable, []any{s.name, source.Name}, held, oneColumn)
		}
		if err != nil {
			return err
		}
	}
	archived, err := read(ctx, s.transaction, importsTable, []any{s.name}, oneColumn[string])
	for name := range archived {
		if records[name] == "" {
			err = cmp.Or(err, s.drop(ctx, sharesTable, []any{s.name}, "name", []string{name}), s.put(ctx, correctionsTable, s.correction(withdrawnPrefix+name)))
		}
	}
	_, mirrorErr := mirror(ctx, s.transaction, importsTable, []any{s.name}, records, oneColumn)
	return cmp.Or(err, mirrorErr)
}

// readImports returns the archive's imports with their shares.
func (s *lockedSite) readImports(ctx context.Context) ([]store.ImportCopy, error) {
	imports := []store.ImportCopy{}
	records, err := read(ctx, s.transaction, importsTable, []any{s.name}, oneColumn[string])
	for name, text := range records {
		source := store.ImportCopy{Import: store.Import{Name: name}}
		err = cmp.Or(err, json.Unmarshal([]byte(text), &source.Import),
			visitRows(ctx, s.transaction, sharesTable, []any{s.name, name}, oneColumn, func(path string, share record.Record) {
				source.Shares = append(source.Shares, store.Entry{Path: path, Record: share})
			}))
		imports = append(imports, source)
	}
	return imports, err
}
