// Package phrase keeps a sentence with the format that made it, so that the dashboard can show it in Chinese.
// The translations are in zh.json, under their English formats.
package phrase

import (
	"errors"
	"fmt"
	"log/slog"
	"strings"
)

// Phrase is a sentence, or part of one. It prints and logs in English.
type Phrase struct {
	english string
	format  string
	args    []any
}

// New is like fmt.Sprintf. An argument that is a Phrase, or an error with one, is translated with the rest.
// Any other is quoted as it is, and must not change while the phrase is in use.
func New(format string, args ...any) Phrase {
	return Phrase{fmt.Sprintf(format, args...), format, args}
}

// Fixed is a phrase with nothing to fill in.
func Fixed(text string) Phrase {
	return Phrase{english: text, format: strings.ReplaceAll(text, "%", "%%")}
}

// Quote is text from outside, such as a driver's error, which is the same in every language.
func Quote(text string) Phrase { return Phrase{english: text} }

// Join lists phrases, with semicolons between them.
func Join(phrases []Phrase) Phrase {
	switch len(phrases) {
	case 0:
		return Phrase{}
	case 1:
		return phrases[0]
	}
	return New("%s; %s", phrases[0], Join(phrases[1:]))
}

// OnTerminal gives the phrase other words for the log and the commands, such as a command where the dashboard has a button.
func (p Phrase) OnTerminal(format string, args ...any) Phrase {
	p.english = fmt.Sprintf(format, args...)
	return p
}

func (p Phrase) String() string { return p.english }

// LogValue implements slog.LogValuer.
func (p Phrase) LogValue() slog.Value { return slog.StringValue(p.english) }

// In returns the phrase for the dashboard in a language, or in English if it has no translation.
func (p Phrase) In(language Language) string {
	if p.format == "" {
		return p.english
	}
	args := make([]any, len(p.args))
	for i, arg := range p.args {
		switch arg := arg.(type) {
		case Phrase:
			args[i] = arg.In(language)
		case error:
			args[i] = errorIn(language, arg)
		default:
			args[i] = arg
		}
	}
	return fmt.Sprintf(language.translate(p.format), args...)
}

// Error is an error whose text is a phrase.
type Error interface {
	error
	Phrase() Phrase
}

// Errorf is like fmt.Errorf, and returns an Error.
func Errorf(format string, args ...any) error {
	return &phrased{fmt.Errorf(format, args...), format, args}
}

type phrased struct {
	error
	format string
	args   []any
}

func (e *phrased) Phrase() Phrase { return Phrase{e.Error(), e.format, e.args} }

func (e *phrased) Unwrap() error { return e.error }

// errorIn translates the Error in err, if there is one. What other errors have put around it stays as it is.
func errorIn(language Language, err error) string {
	if own, ok := errors.AsType[Error](err); ok {
		return strings.Replace(err.Error(), own.Error(), own.Phrase().In(language), 1)
	}
	return err.Error()
}
