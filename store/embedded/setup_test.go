package embedded_test

import (
	"fmt"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/redis/go-redis/v9"

	"github.com/tally/tally/store/embedded"
)

func open(t *testing.T, dir string) (*embedded.Engine, *redis.Client) {
	t.Helper()
	engine, err := embedded.Open(dir)
	if err != nil {
		t.Fatal(err)
	}
	client := redis.NewClient(&redis.Options{Dialer: engine.Dial, Protocol: 2, DisableIdentity: true, MaxRetries: -1})
	t.Cleanup(func() {
		client.Close()
		check(t, engine.Close())
	})
	return engine, client
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// reply is a command's answer, or its error, as text.
func reply(t *testing.T, client *redis.Client, command ...any) string {
	value, err := client.Do(t.Context(), command...).Result()
	if err != nil {
		return err.Error()
	}
	return fmt.Sprint(value)
}

func want(t *testing.T, client *redis.Client, answer string, command ...any) {
	t.Helper()
	if diff := cmp.Diff(answer, reply(t, client, command...)); diff != "" {
		t.Fatalf("%.40v (-want +got):\n%s", command[:min(len(command), 8)], diff)
	}
}
