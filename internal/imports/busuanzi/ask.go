package busuanzi

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"regexp"
	"time"

	"github.com/tally/tally/internal/phrase"
)

const (
	// Tries is how often a page is asked for before the reading stops.
	Tries = 5

	maxAnswerSize = 4 << 10
	callback      = "BusuanziCallback_1"
)

var callbackArgument = regexp.MustCompile(callback + `\((\{[^{}]*\})\)`)

// Answer is the counts as Busuanzi gives them, with the view that asking added.
type Answer struct {
	PageViews    int64 `json:"page_pv"`
	SiteViews    int64 `json:"site_pv"`
	SiteVisitors int64 `json:"site_uv"`
}

// askPatiently asks after a pause, and again after ever longer ones while that fails.
func (s *Scraper) askPatiently(ctx context.Context, page string, pause time.Duration) (Answer, error) {
	for try := 1; ; try++ {
		counts, err := s.askAfter(ctx, page, pause)
		if err == nil {
			return counts, nil
		}
		if ctx.Err() != nil {
			return Answer{}, context.Cause(ctx)
		}
		if try == Tries {
			return Answer{}, fmt.Errorf("gave up on %s after %d tries: %w", page, Tries, err)
		}
		pause = s.Pause << try
	}
}

func (s *Scraper) askAfter(ctx context.Context, page string, pause time.Duration) (Answer, error) {
	select {
	case <-ctx.Done():
	case <-time.After(pause):
	}
	if ctx.Err() != nil {
		return Answer{}, context.Cause(ctx)
	}
	// A call that has begun adds its view, so it may finish despite an interrupt.
	return s.ask(context.WithoutCancel(ctx), page)
}

func (s *Scraper) ask(ctx context.Context, page string) (counts Answer, err error) {
	body, err := get(ctx, anywhere, s.Service+"?jsonpCallback="+callback, page)
	if err != nil {
		return Answer{}, err
	}
	defer body.Close()
	script, err := io.ReadAll(io.LimitReader(body, maxAnswerSize))
	if err != nil {
		return Answer{}, err
	}
	match := callbackArgument.FindSubmatch(script)
	if match == nil || json.Unmarshal(match[1], &counts) != nil {
		return Answer{}, phrase.Errorf("the answer holds no counts: %.80q", script)
	}
	return counts, nil
}
