// Package storetest gives a test's site numbers to begin with.
package storetest

import (
	"context"
	"crypto/rand"

	"github.com/tally/tally/store"
)

// Add adds records to pages.
func Add(ctx context.Context, site *store.Numbers, additions []store.Addition) error {
	return restore(ctx, site, func(r *store.Restore) error { return r.Add(ctx, additions) })
}

// AddDay adds to a day's total and ranking.
func AddDay(ctx context.Context, site *store.Numbers, day store.DayTotal, scores []store.Score) error {
	return restore(ctx, site, func(r *store.Restore) error { return r.AddDay(ctx, day, scores) })
}

func restore(ctx context.Context, site *store.Numbers, add func(*store.Restore) error) error {
	r, err := site.BeginRestore(ctx, store.RestorePlan{ID: rand.Text()})
	if err == nil {
		err = add(r)
	}
	if err != nil {
		return err
	}
	return r.Finish(ctx, store.Mark{})
}
