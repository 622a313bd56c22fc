// Package doctor checks a deployment and says what to fix. It changes no count and shows no secret.
package doctor

import (
	"context"
	"fmt"

	"github.com/tally/tally/internal/config"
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

// Finding is the outcome of one check. Its text may quote a site, so a page must escape it.
type Finding struct {
	Subject string `json:"subject"`
	Level   Level  `json:"level"`
	Text    string `json:"text"`
	Fix     string `json:"fix,omitempty"`
}

// Examine checks Redis and the sites. A nil store means that no Redis is set.
func Examine(ctx context.Context, cfg *config.Config, st *store.Store) []Finding {
	return append(examineRedis(ctx, cfg, st), examineSites(ctx, cfg.Sites)...)
}

func fine(subject, format string, args ...any) Finding {
	return Finding{Subject: subject, Level: OK, Text: fmt.Sprintf(format, args...)}
}

func warning(subject, text, fix string) Finding { return Finding{subject, Warning, text, fix} }

func fault(subject, text, fix string) Finding { return Finding{subject, Fault, text, fix} }
