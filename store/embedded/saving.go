package embedded

import (
	"errors"
	"fmt"
	"net"
)

// ErrCannotSave begins the error of every failed save, and of every write that is refused after one.
var ErrCannotSave = errors.New("the local data cannot be saved")

// SaveFix is what the owner can do about ErrCannotSave.
const SaveFix = "make room on the disk, or let Tally write the file that the error names; a running `tally local` then recovers by itself"

// Save returns once the data is on disk. It writes even if nothing has changed, so it also tests the disk.
func (e *Engine) Save() error {
	e.saving.Lock()
	defer e.saving.Unlock()
	e.mu.Lock()
	closed := e.closed
	e.unsaved = true
	e.mu.Unlock()
	if closed {
		return net.ErrClosed
	}
	return e.writeChanges()
}

func (e *Engine) saveChanges() error {
	e.saving.Lock()
	defer e.saving.Unlock()
	return e.writeChanges()
}

// writeChanges needs e.saving to be held. Commands wait for the copy, but not for the disk.
func (e *Engine) writeChanges() error {
	if e.folder == nil {
		return nil
	}
	records, changed, err := e.snapshot()
	if err == nil && changed {
		err = e.folder.write(records)
	}
	e.mu.Lock()
	defer e.mu.Unlock()
	e.saveErr = nil
	if err != nil {
		e.unsaved, e.saveErr = true, fmt.Errorf("%w: %w", ErrCannotSave, err)
	}
	return e.saveErr
}
