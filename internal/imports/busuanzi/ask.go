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

// answer is the counts as Busuanzi gives them, with the view that asking added.
type answer struct {
	PageViews    int64 `json:"page_pv"`
	SiteViews    int64 `json:"site_pv"`
	SiteVisitors int64 `json:"site_uv"`
}

// askPatiently asks after a pause, and again after ever longer ones while that fails.
func (r *Reader) askPatiently(ctx context.Context, page string, pause time.Duration) (answer, error) {
	for try := 1; ; try++ {
		select {
		case <-ctx.Done():
		case <-time.After(pause):
		}
		if ctx.Err() != nil {
			return answer{}, context.Cause(ctx)
		}
		// A call that has begun adds its view, so it may finish despite an interrupt.
		counts, err := r.ask(context.WithoutCancel(ctx), page)
		if err == nil {
			return counts, nil
		}
		if try == tries {
			return answer{}, fmt.Errorf("gave up on %s after %d tries: %w", page, tries, err)
		}
		pause = r.Pause << try
	}
}

func (r *Reader) ask(ctx context.Context, page string) (counts answer, err error) {
	body, err := r.get(ctx, r.Service+"?jsonpCallback="+callback, page)
	if err != nil {
		return answer{}, err
	}
	defer body.Close()
	script, err := io.ReadAll(io.LimitReader(body, maxAnswerSize))
	if err != nil {
		return answer{}, err
	}
	match := callbackArgument.FindSubmatch(script)
	if match == nil || json.Unmarshal(match[1], &counts) != nil {
		return answer{}, fmt.Errorf("the answer holds no counts: %.80q", script)
	}
	return counts, nil
}
