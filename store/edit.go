package store

import (
	"context"

	"github.com/redis/go-redis/v9"

	"github.com/tally/tally/internal/rules"
)

// editChunk is how many pages one of the owner's scripts takes, so that readers wait a few milliseconds at most.
const editChunk = 500

// edit is one call of a script that follows lua/edit.lua.
type edit struct {
	paths []string
	keys  []string // the script's own
	args  []any    // likewise
}

// edit runs the edit that build makes under the site's present rules.
func (s *Site) edit(ctx context.Context, script *redis.Script, build func(*rules.Rules) edit) error {
	_, err := s.editFor(ctx, script, build)
	return err
}

// editFor is edit for a script that has a result.
func (s *Site) editFor(ctx context.Context, script *redis.Script, build func(*rules.Rules) edit) (result string, err error) {
	// One at a time, so that they can share a writer's receipt.
	s.editing.Lock()
	defer s.editing.Unlock()
	defer s.edited()
	number := s.store.batches.Add(1)
	err = s.withSecret(ctx, func(setup *setup) (err error) {
		e := build(setup.rules)
		keys := append([]string{s.keys.counts(), s.keys.allTime(Views), s.keys.allTime(Reactions)}, e.keys...)
		args := appendAll([]any{setup.stamp, s.store.instance + ".o", number, s.store.now().Unix(), len(e.paths)}, e.paths)
		result, err = s.runGuarded(ctx, script, keys, append(args, e.args...))
		return err
	})
	return result, err
}

// edited makes this instance's reads show the owner's change at once.
func (s *Site) edited() {
	if known := s.setup.Load(); known != nil {
		same := *known // recent records belong to one setup, so a copy starts with none
		s.setup.CompareAndSwap(known, &same)
	}
	s.viewWrites.Add(1)
	s.reactionWrites.Add(1)
	if tell := s.store.options.OnEdit; tell != nil {
		tell(s.name)
	}
}

// changeSetup stores a new value for one of the fields that setup is made from.
func (s *Site) changeSetup(ctx context.Context, field string, change func(*setup) (string, error)) error {
	defer s.edited()
	if _, err := s.loadSetup(ctx); err != nil {
		return err
	}
	err := s.withSecret(ctx, func(setup *setup) error {
		value, err := change(setup)
		if err != nil {
			return err
		}
		changed, err := writeFor(ctx, s.store.link, func(ctx context.Context, c redis.Cmdable) (bool, error) {
			return setupScript.Run(ctx, c, []string{s.keys.counts()}, setup.stamp, newEpoch(), field, value).Bool()
		})
		if err == nil && !changed {
			return errStale
		}
		return err
	})
	if err == nil {
		_, err = s.loadSetup(ctx)
	}
	return err
}

// Rules returns the site's present rules.
func (s *Site) Rules(ctx context.Context) (*rules.Rules, error) {
	setup, err := s.loadSetup(ctx)
	if err != nil {
		return nil, err
	}
	return setup.rules, nil
}

// ChangeRules takes effect on every instance's next call to Redis. The change may be run more than once.
func (s *Site) ChangeRules(ctx context.Context, change func(*rules.Rules) (*rules.Rules, error)) error {
	return s.changeSetup(ctx, fieldRules, func(setup *setup) (string, error) {
		next, err := change(setup.rules)
		if err != nil {
			return "", err
		}
		return next.String(), nil
	})
}

func appendAll[T any](args []any, values []T) []any {
	for _, value := range values {
		args = append(args, value)
	}
	return args
}
