package cli

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/tally/tally/internal/manage"
	"github.com/tally/tally/store/record"
)

const dryRunUsage = "Show what would change, and change nothing."

// preview runs a correction's dry run, which changes neither the store nor the archive.
func (f siteFlags) preview(show func(manage.Manager) error) (err error) {
	w, err := f.open()
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, w.Close()) }()
	w.announce("Reading")
	if err := show(w.manager()); err != nil {
		return err
	}
	fmt.Println("Nothing was changed.")
	return nil
}

// figuresText spells views, visitors and reactions as `tally set` takes them, such as "views=3 like=1".
func figuresText(figures record.Figures) string {
	return cmp.Or(string(figures.Only(record.IsShown).Record()), "views=0")
}
