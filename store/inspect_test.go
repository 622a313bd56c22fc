package store

import (
	"testing"

	"github.com/tally/tally/internal/testenv"
	"github.com/tally/tally/store/conn"
)

func TestARehearsalLeavesNoKey(t *testing.T) {
	onEveryServer(t, func(t *testing.T, f *fixture) {
		if err := f.store.Rehearse(t.Context()); err != nil {
			t.Fatal(err)
		}
		if keys := f.storedKeys(); len(keys) > 0 {
			t.Errorf("%q are left", keys)
		}
	})
}

func TestAFailedRehearsalLeavesNoKey(t *testing.T) {
	t.Parallel()
	for _, denied := range []string{"-hset", "-pfcount", "-del", "-@scripting"} {
		t.Run(denied, func(t *testing.T) {
			server := testenv.StartRedis(t, "--user", "default", "on", "nopass", "~*", "+@all", denied)
			if newFixture(t, must(conn.ToURL(server.URL()))).store.Rehearse(t.Context()) == nil {
				t.Error("the rehearsal passed")
			}
			if keys := must(server.Client.Keys(t.Context(), "*").Result()); len(keys) > 0 {
				t.Errorf("%q are left", keys)
			}
		})
	}
}

func TestEveryServerIsDescribed(t *testing.T) {
	onEveryServer(t, func(t *testing.T, f *fixture) {
		servers := f.store.Servers(t.Context())
		if len(servers) == 0 {
			t.Error("no server is described")
		}
		for _, server := range servers {
			if server.Eviction != "" && server.Eviction != "noeviction" {
				t.Errorf("got %+v", server)
			}
		}
	})
}
