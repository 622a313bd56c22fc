package faults

import (
	"net/http"
	"testing"

	"github.com/tally/tally/internal/testenv"
	"github.com/tally/tally/internal/testenv/upstashtest"
)

func TestInstancesOnEitherPairOfRESTVariablesShareCountsAndTheLimit(t *testing.T) {
	server := upstashtest.Start(t, testenv.StartRedis(t).Addr)
	instances := []*testenv.Tally{
		serve(t, overREST(server.URL, server.Token)),
		serve(t, settings{"KV_REST_API_URL": server.URL, "KV_REST_API_TOKEN": server.Token}),
	}
	admitted := 0
	for i := range 50 {
		a, err := write{Path: "/a/", Kind: "like"}.send(instances[i%2].URL)
		if a.Status == http.StatusTooManyRequests {
			continue
		}
		admitted++
		if likes := want(t, http.StatusOK)(a, err).Reactions["like"]; likes != admitted {
			t.Fatalf("like number %d shows %d", admitted, likes)
		}
	}
	if admitted < 20 || admitted > 24 {
		t.Errorf("two instances admitted %d reactions, want 20 and at most a fifth more", admitted)
	}
}
