package counting

import (
	"errors"

	"github.com/tally/tally/internal/refusal"
	"github.com/tally/tally/store"
)

// note keeps count for the owner of the writes that did not count, and of the pages on which allowances ran out.
func (w *write) note(reason Reason, written store.Written, writes int64) {
	switch {
	case reason == Unchanged: // nothing was lost
	case (reason == Challenged || reason == PastAllowance) && written.Page != "" && !written.AddedPage:
		w.numbers.NoteUncounted(string(reason), written.Path, writes)
	default:
		w.numbers.NoteUncounted(string(reason), "", writes)
	}
}

// noteRefusal is note for an error, which it returns. A malformed request is no view or reaction, so it is left out.
func (w *write) noteRefusal(err error) error {
	if refused, ok := errors.AsType[*refusal.Refusal](err); ok && refused.Code != refusal.BadRequest {
		w.numbers.NoteUncounted(string(refused.Code), "", 1)
	}
	return err
}
