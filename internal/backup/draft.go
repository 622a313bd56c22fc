package backup

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

// maxLinks is how many symbolic links Linux follows before it gives up.
const maxLinks = 40

// writeAtomically lets fill write a draft beside the named file, then gives the draft that name. Its mode is 0600.
// If fill fails or ctx ends, the file is untouched and the draft is removed.
func writeAtomically(ctx context.Context, name string, fill func(draft *os.File) error) error {
	path, err := destination(name)
	if err != nil {
		return err
	}
	draft, err := os.CreateTemp(filepath.Dir(path), ".tally-export-*")
	if err != nil {
		return fmt.Errorf("cannot write in the folder of %s: %w", name, err)
	}
	discard := func() {
		_ = draft.Close() // Windows removes no open file
		_ = os.Remove(draft.Name())
	}
	defer discard()
	// While fill waits for Redis, a second Ctrl-C would end the process with no deferred call run.
	defer context.AfterFunc(ctx, discard)()

	if err = fill(draft); err == nil {
		err = errors.Join(draft.Sync(), draft.Close())
	}
	if ctx.Err() != nil {
		return fmt.Errorf("the export was interrupted, and %s is unchanged", name)
	} else if err != nil {
		return err
	}
	if err := os.Rename(draft.Name(), path); err != nil {
		return err
	}
	syncFolder(filepath.Dir(path))
	return nil
}

// destination follows symbolic links to the file that name stands for, which need not exist yet.
func destination(name string) (string, error) {
	if info, err := os.Stat(name); err == nil && info.IsDir() {
		return "", fmt.Errorf("%s is a folder: name a file, such as %s", name, filepath.Join(name, "backup.jsonl"))
	} else if err == nil && !info.Mode().IsRegular() {
		return "", fmt.Errorf("%s is not an ordinary file: to write to a pipe or a device, leave out --output", name)
	}
	path := name
	for range maxLinks {
		named, file := filepath.Split(path)
		folder, err := filepath.EvalSymlinks(named + ".")
		if errors.Is(err, fs.ErrNotExist) {
			return "", fmt.Errorf("there is no folder %s: create it, or choose another", named)
		} else if err != nil {
			return "", fmt.Errorf("%s: %w", name, err)
		}
		path = filepath.Join(folder, file)
		target, _ := os.Readlink(path) // empty for all but a link
		switch {
		case target == "":
			return path, nil
		case filepath.IsAbs(target):
			path = target
		default:
			path = folder + string(filepath.Separator) + target // Join would drop "link/.." without following it
		}
	}
	return "", fmt.Errorf("%s is a link that leads in a circle", name)
}

// syncFolder makes a rename outlast a power cut, where the system can. Windows cannot.
func syncFolder(path string) {
	if folder, err := os.Open(path); err == nil {
		_ = folder.Sync()
		_ = folder.Close()
	}
}
