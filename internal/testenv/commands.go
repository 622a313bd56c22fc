package testenv

import (
	"context"
	"fmt"
	"strings"

	"github.com/redis/go-redis/v9"
)

// Commands is how often each command was called, inside scripts too.
type Commands map[string]int

// Total is what Upstash would bill.
func (c Commands) Total() (total int) {
	for _, calls := range c {
		total += calls
	}
	return total
}

// CommandsDuring counts the billed commands that work causes.
func (r *Redis) CommandsDuring(work func()) Commands {
	r.t.Helper()
	r.Do("CONFIG", "RESETSTAT")
	work()
	commands, err := Billed(context.Background(), r.Client)
	if err != nil {
		r.t.Fatal(err)
	}
	return commands
}

// Billed counts a server's commands so far, leaving out those that Upstash gives away.
func Billed(ctx context.Context, server *redis.Client) (Commands, error) {
	info, err := server.InfoMap(ctx, "commandstats").Result()
	if err != nil {
		return nil, err
	}
	commands := Commands{}
	for stat, value := range info["Commandstats"] {
		name := strings.TrimPrefix(stat, "cmdstat_")
		switch family, _, _ := strings.Cut(name, "|"); family {
		case "auth", "hello", "ping", "info", "config", "select":
			continue
		}
		var calls int
		if _, err := fmt.Sscanf(value, "calls=%d", &calls); err != nil {
			return nil, err
		}
		commands[name] = calls
	}
	return commands, nil
}
