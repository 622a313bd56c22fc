package busuanzi

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"regexp"
	"time"
)

const (
	tries         = 5
	maxAnswerSize = 4 << 10
	callback      = "BusuanziCallback_1"
)

var callbackArgument = regexp.MustCompile(callback + `\((\{[^{}]*\})\)`)

// reported is the counts as Busuanzi gives them, with the view that asking added.
type reported struct {
	PageViews    int64 `json:"page_pv"`
	SiteViews    int64 `json:"site_pv"`
	SiteVisitors int64 `json:"site_uv"`
}

// askPatiently asks after a pause, and again after ever longer ones while that fails.
func (s *Scraper) askPatiently(ctx context.Context, page string, pause time.Duration) (reported, error) {
	for try := 1; ; try++ {
		select {
		case <-ctx.Done():
		case <-time.After(pause):
		}
		if ctx.Err() != nil {
			return reported{}, context.Cause(ctx)
		}
		// A call that has begun adds its view, so it may finish despite an interrupt.
		counts, err := s.ask(context.WithoutCancel(ctx), page)
		if err == nil {
			return counts, nil
		}
		if try == tries {
			return reported{}, fmt.Errorf("gave up on %s after %d tries: %w", page, tries, err)
		}
		pause = s.Pause << try
	}
}

func (s *Scraper) ask(ctx context.Context, page string) (counts reported, err error) {
	body, err := s.get(ctx, s.Service+"?jsonpCallback="+callback, page)
	if err != nil {
		return reported{}, err
	}
	defer body.Close()
	script, err := io.ReadAll(io.LimitReader(body, maxAnswerSize))
	if err != nil {
		return reported{}, err
	}
	match := callbackArgument.FindSubmatch(script)
	if match == nil || json.Unmarshal(match[1], &counts) != nil {
		return reported{}, fmt.Errorf("the answer holds no counts: %.80q", script)
	}
	return counts, nil
}
