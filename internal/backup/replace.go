package backup

import (
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// lossesShown keeps the refusal readable when a whole site was lost.
const lossesShown = 8

// File is where an export is kept.
type File struct {
	Name  string // gzipped if it ends in .gz
	CSV   bool   // it holds a table, not a backup
	Force bool   // replace it whatever it holds
}

// Replace puts what export writes in the file, in one step, readable by its owner alone.
// Unless forced, it replaces only an empty file, a table with a table, or a backup with one that has lost no counts.
// After an error, the file is as it was.
func (f File) Replace(ctx context.Context, export func(io.Writer) error) error {
	return writeAtomically(ctx, f.Name, func(draft *os.File) error {
		if err := f.write(draft, export); err != nil {
			return err
		}
		if f.CSV {
			return f.checkOld(f.checkIsTable)
		}
		fresh, err := Open(ctx, draft)
		if err != nil {
			return fmt.Errorf("the export could not be restored, so it was not kept: %w", err)
		}
		return f.checkOld(func(old io.ReaderAt) error { return f.checkNothingLost(ctx, old, fresh) })
	})
}

func (f File) write(draft io.Writer, export func(io.Writer) error) error {
	if strings.EqualFold(filepath.Ext(f.Name), ".gz") {
		export = Gzipped(export)
	}
	return export(draft)
}

// Gzipped returns an export that packs what it writes.
func Gzipped(export func(io.Writer) error) func(io.Writer) error {
	return func(file io.Writer) error {
		zipped := gzip.NewWriter(file)
		if err := export(zipped); err != nil {
			return err
		}
		return zipped.Close()
	}
}

// checkOld runs a check on the file, if there is anything in it to protect.
func (f File) checkOld(check func(old io.ReaderAt) error) error {
	if info, err := os.Stat(f.Name); f.Force || errors.Is(err, fs.ErrNotExist) || (err == nil && info.Size() == 0) {
		return nil
	}
	old, err := os.Open(f.Name)
	if err != nil {
		return err
	}
	defer old.Close()
	return check(old)
}

func (f File) checkIsTable(old io.ReaderAt) error {
	const header = "\uFEFFsite,path,title,views,uniques"
	if start, _ := io.ReadAll(io.LimitReader(unpack(old), int64(len(header)))); string(start) != header {
		return f.wrongFile("is not a table made by tally export --csv")
	}
	return nil
}

func (f File) checkNothingLost(ctx context.Context, old io.ReaderAt, fresh *Backup) error {
	older, err := Open(ctx, old)
	if errors.Is(err, errNotBackup) {
		return f.wrongFile("is not a backup")
	} else if err != nil {
		return f.wrongFile(fmt.Sprintf("cannot be read as a backup (%v)", err))
	}
	losses, err := fresh.lossesSince(ctx, older)
	if err != nil || len(losses) == 0 {
		return err
	}
	if more := len(losses) - lossesShown; more > 0 {
		losses = append(losses[:lossesShown], fmt.Sprintf("and %d more", more))
	}
	return fmt.Errorf("%s is unchanged, because it has counts that this export lacks:\n  %s\n"+
		"If they were lost, bring them back with tally restore. To keep both, export under another name.\n"+
		"If you corrected them or left them out on purpose, add --force", f.Name, strings.Join(losses, "\n  "))
}

func (f File) wrongFile(why string) error {
	return fmt.Errorf("%s is unchanged, because it %s: choose another name, or add --force to replace it", f.Name, why)
}
