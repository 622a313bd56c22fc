package counting

import (
	"context"
	"sync/atomic"
	"time"

	"golang.org/x/sync/singleflight"
)

// readyFor is how long an answer from Redis is remembered. A failure is not: the store spaces out those tries itself.
const readyFor = time.Second

type readiness struct {
	now     func() time.Time
	pinging singleflight.Group
	until   atomic.Int64 // Unix milliseconds, which go on while the machine is suspended
}

// Ready reports whether Redis answers, or did a moment ago. Callers who ask at once share one PING.
func (s *Service) Ready(ctx context.Context) error {
	_, err, _ := s.ready.pinging.Do("", func() (any, error) {
		if s.ready.now().UnixMilli() < s.ready.until.Load() {
			return nil, nil
		}
		err := s.store.Ping(ctx)
		if err == nil {
			s.ready.until.Store(s.ready.now().Add(readyFor).UnixMilli())
		}
		return nil, err
	})
	return err
}
