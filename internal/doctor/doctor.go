// Package doctor checks a deployment and says what to fix. It changes no count and shows no secret.
package doctor

import (
	"context"

	"github.com/tally/tally/internal/config"
	"github.com/tally/tally/internal/phrase"
	"github.com/tally/tally/store"
)

// Level is how much a finding matters.
type Level string

// The levels.
const (
	OK      Level = "ok"
	Warning Level = "warning" // Tally counts, but something needs a look
	Fault   Level = "fault"   // Tally cannot count, or can lose what it has counted
)

// Source is what a restore is made from.
type Source string

// The sources.
const (
	Backup  Source = "backup"
	Archive Source = "archive"
)

// Finding is the outcome of one check. Its text may quote a site, so a page must escape it.
type Finding struct {
	Subject string `json:"subject"`
	Level   Level  `json:"level"`
	Text    string `json:"text"`
	Fix     string `json:"fix,omitempty"`
	// Restore is the kind of restore that the fix calls for, if any, for which the dashboard shows a button.
	Restore Source `json:"restore,omitempty"`

	text, fix phrase.Phrase // what Text and Fix were made from
}

// Translate returns the findings that Examine or Alerts gave, as the dashboard words them in a language.
func Translate(findings []Finding, language phrase.Language) []Finding {
	translated := make([]Finding, len(findings))
	for i, f := range findings {
		f.Text, f.Fix = f.text.In(language), f.fix.In(language)
		translated[i] = f
	}
	return translated
}

// Examine checks Redis and the sites. A nil store means that no Redis is set.
func Examine(ctx context.Context, cfg *config.Config, st *store.Store) []Finding {
	return append(examineRedis(ctx, cfg, st), examineSites(ctx, cfg.Sites)...)
}

func newFinding(subject string, level Level, text, fix phrase.Phrase) Finding {
	return Finding{subject, level, text.String(), fix.String(), "", text, fix}
}

func (f Finding) mendedFrom(source Source) Finding {
	f.Restore = source
	return f
}

func fine(subject, format string, args ...any) Finding {
	return newFinding(subject, OK, phrase.New(format, args...), phrase.Phrase{})
}

func warning(subject string, text, fix phrase.Phrase) Finding {
	return newFinding(subject, Warning, text, fix)
}

func fault(subject string, text, fix phrase.Phrase) Finding {
	return newFinding(subject, Fault, text, fix)
}
