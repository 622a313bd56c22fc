package e2e

import (
	"fmt"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/tally/tally/internal/testenv"
)

// dump returns every key with its value as text.
func dump(t *testing.T, redis *testenv.Redis) map[string]string {
	t.Helper()
	ctx, db := t.Context(), redis.Client
	keys, err := db.Keys(ctx, "*").Result()
	if err != nil {
		t.Fatal(err)
	}
	values := map[string]string{}
	for _, key := range keys {
		var value any
		switch kind := db.Type(ctx, key).Val(); kind {
		case "string":
			value, err = db.Get(ctx, key).Result()
		case "hash":
			value, err = db.HGetAll(ctx, key).Result()
		case "set":
			value, err = db.SMembersMap(ctx, key).Result()
		case "zset":
			value, err = db.ZRangeWithScores(ctx, key, 0, -1).Result()
		default:
			err = fmt.Errorf("cannot read %s, of type %q", key, kind)
		}
		if err != nil {
			t.Fatal(err)
		}
		values[key] = fmt.Sprint(value)
	}
	return values
}

func changesNothing(t *testing.T, redis *testenv.Redis, work func()) {
	t.Helper()
	before := dump(t, redis)
	work()
	if diff := cmp.Diff(before, dump(t, redis)); diff != "" {
		t.Errorf("Redis changed (-before +after):\n%s", diff)
	}
}

// dumpWithExpiries is every key's bytes and the moment at which it expires.
func dumpWithExpiries(t *testing.T, redis *testenv.Redis) map[string][2]any {
	ctx, dump := t.Context(), map[string][2]any{}
	for _, key := range redis.Client.Keys(ctx, "*").Val() {
		dump[key] = [2]any{redis.Client.Dump(ctx, key).Val(), redis.Client.PExpireTime(ctx, key).Val()}
	}
	return dump
}
