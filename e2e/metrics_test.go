package e2e

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"strings"
	"testing"

	"github.com/tally/tally/internal/testenv"
)

func TestMetricsHaveAPortOfTheirOwnAndNoReadersText(t *testing.T) {
	t.Parallel()
	port := fmt.Sprint(testenv.FreePort(t))
	c, _ := serve(t, settings{"TALLY_METRICS_PORT": port})
	c.view("/secret-page/", "ann").counts()
	c.view("/secret-page/", "ann").shows(object{"reason": "repeat"})
	c.view("", "ann").refuses(400, "bad_request")
	c.get("/metrics").refuses(404, "not_found")
	c.get("/secret-route").refuses(404, "not_found")

	body := scrape(t, port)
	mentions(t, body,
		`tally_requests_total{outcome="counted",route="/view",status="200"} 1`,
		`tally_requests_total{outcome="repeat",route="/view",status="200"} 1`,
		`tally_requests_total{outcome="bad_request",route="/view",status="400"} 1`,
		`tally_request_duration_seconds_count{route="/view"} 3`,
		`tally_redis_commands_total{command="evalsha"} 4`)
	omits(t, body, "secret")
}

func scrape(t *testing.T, port string) string {
	response, err := http.Get("http://127.0.0.1:" + port + "/metrics")
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	body, _ := io.ReadAll(response.Body)
	return string(body)
}

func TestTheLogCanBeJSON(t *testing.T) {
	t.Parallel()
	tally := testenv.StartTally(t, settings{"TALLY_LOG_FORMAT": "json"})
	for line := range strings.Lines(tally.Log()) {
		if !json.Valid([]byte(line)) {
			t.Errorf("not JSON: %s", line)
		}
	}
}
