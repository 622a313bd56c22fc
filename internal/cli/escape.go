package cli

import (
	"strconv"
	"strings"
	"unicode"
)

// escapeControls spells out the characters that would steer a terminal.
func escapeControls(text string) string {
	var escaped strings.Builder
	for _, r := range text {
		if unicode.In(r, unicode.Cc, unicode.Bidi_Control) {
			escaped.WriteString(strings.Trim(strconv.QuoteRune(r), "'"))
		} else {
			escaped.WriteRune(r)
		}
	}
	return escaped.String()
}

// escapedError is an error that may quote a stranger's text.
type escapedError struct{ cause error }

func (e escapedError) Error() string { return escapeControls(e.cause.Error()) }
func (e escapedError) Unwrap() error { return e.cause }
