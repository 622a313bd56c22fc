package store

import (
	"context"
	"slices"
)

func (t *topUp) importNamed(name string) int {
	return slices.IndexFunc(t.Imports, func(c ImportCopy) bool { return c.Name == name })
}

// withdrawReplacedImports undoes the imports that a rollback has brought back.
func (t *topUp) withdrawReplacedImports(ctx context.Context) error {
	site := t.numbers
	held, err := site.Imports(ctx)
	for _, source := range held {
		i := t.importNamed(source.Name)
		isReplaced := (i >= 0 && t.Imports[i].At.After(source.At)) || (i < 0 && slices.Contains(t.Withdrawn, source.Name))
		if err == nil && bool(t.Overlap) && isReplaced {
			if err = site.ReplaceShares(ctx, source, nil, source.Name); err == nil {
				err = site.ForgetImport(ctx, source.Name)
			}
		}
	}
	return err
}

// settleImports makes the copy's figures what they would be with the site's run of an import in place of its own.
func (t *topUp) settleImports(ctx context.Context) error {
	site := t.numbers
	shift := func(shares []Entry, times int64) {
		for _, share := range shares {
			if page := t.pages[t.Overrides.Resolve(share.Path)]; page != nil {
				page.copied.Add(share.Record.Figures(), times)
			}
		}
	}
	held, err := site.Imports(ctx)
	for _, source := range held {
		i := t.importNamed(source.Name)
		if err == nil && t.Imports != nil && (i < 0 || !t.Imports[i].At.Equal(source.At)) {
			own := ImportCopy{Import: source}
			var older []Entry // for pages that the site's run did not cover
			if own.Shares, err = site.Shares(ctx, source.Name); bool(t.Overlap) {
				shift(own.Shares, 1)
			}
			if i >= 0 {
				for _, share := range t.Imports[i].Shares {
					if _, isNewer := slices.BinarySearchFunc(own.Shares, share, byPath); isNewer {
						shift([]Entry{share}, -1)
					} else {
						older = append(older, share)
					}
				}
				t.Imports = slices.Delete(t.Imports, i, i+1)
			}
			own.Shares = append(own.Shares, older...)
			t.Imports = append(t.Imports, own)
		}
	}
	return err
}

// putImports brings back the imports' records. Their numbers come with the pages.
func (t *topUp) putImports(ctx context.Context) error {
	for _, source := range t.Imports {
		if err := t.numbers.PutShares(ctx, source.Import, source.Shares); err != nil {
			return err
		}
	}
	return nil
}
