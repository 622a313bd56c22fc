package embedded

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"encoding/gob"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/gofrs/flock"
)

// The data file is one line that names its format, then the records as gob, in gzip for its checksum.
const (
	fileName      = "tally.data"
	fileHeader    = "tally data %d\n"
	formatVersion = 1
)

// ErrInUse means that another engine has the data folder open.
var ErrInUse = errors.New("the data folder is in use by another Tally")

// folder is a data folder that this process has to itself.
type folder struct {
	file string
	lock *flock.Flock
}

func openFolder(dir string) (*folder, error) {
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return nil, fmt.Errorf("create the data folder: %w", err)
	}
	lock := flock.New(filepath.Join(dir, "tally.lock"))
	locked, err := lock.TryLock()
	if err != nil {
		return nil, fmt.Errorf("lock the data folder: %w", err)
	}
	if !locked {
		return nil, fmt.Errorf("%s: %w; stop that one, or set TALLY_DATA_DIR to another folder", dir, ErrInUse)
	}
	return &folder{file: filepath.Join(dir, fileName), lock: lock}, nil
}

func (f *folder) close() error { return f.lock.Unlock() }

// read returns no records for a folder that was never saved to.
func (f *folder) read() ([]record, error) {
	content, err := os.ReadFile(f.file)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	} else if err != nil {
		return nil, fmt.Errorf("read the saved data: %w", err)
	}
	body := bytes.NewReader(content)
	var version int
	var records []record
	if _, err = fmt.Fscanf(body, fileHeader, &version); err == nil {
		if version > formatVersion {
			return nil, fmt.Errorf("%s was written by a newer Tally; upgrade to open it", f.file)
		}
		records, err = decode(body)
	}
	if err != nil {
		return nil, fmt.Errorf("%s is damaged (%w); put back a copy, or move it away to start empty", f.file, err)
	}
	return records, nil
}

// write replaces the file in one step, so that a crash leaves either the old data or the new.
func (f *folder) write(records []record) error {
	draft, err := os.OpenFile(f.file+".new", os.O_WRONLY|os.O_CREATE|os.O_TRUNC, 0o600)
	if err != nil {
		return err
	}
	if err := cmp.Or(encode(draft, records), draft.Sync(), draft.Close()); err != nil {
		return err
	}
	if err := os.Rename(draft.Name(), f.file); err != nil {
		return err
	}
	if dir, err := os.Open(filepath.Dir(f.file)); err == nil {
		_ = dir.Sync() // makes the rename outlast a power cut; Windows cannot do it
		_ = dir.Close()
	}
	return nil
}

func encode(w io.Writer, records []record) error {
	if _, err := fmt.Fprintf(w, fileHeader, formatVersion); err != nil {
		return err
	}
	zipped, err := gzip.NewWriterLevel(w, gzip.BestSpeed)
	if err != nil {
		return err
	}
	return cmp.Or(gob.NewEncoder(zipped).Encode(records), zipped.Close())
}

func decode(r io.Reader) (records []record, err error) {
	zipped, err := gzip.NewReader(r)
	if err != nil {
		return nil, err
	}
	plain, err := io.ReadAll(zipped) // only reading to the end checks the sum
	if err != nil {
		return nil, err
	}
	err = gob.NewDecoder(bytes.NewReader(plain)).Decode(&records)
	return records, err
}
