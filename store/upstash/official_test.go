package upstash

import (
	"encoding/json"
	"io"
	"net/http"
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/tally/tally/internal/testenv"
)

func TestOfficialClientWorksWithTheStandIn(t *testing.T) {
	t.Parallel()
	testenv.NodeModules(t, ".")
	server, _ := startStandIn(t)
	node := exec.CommandContext(t.Context(), testenv.Program(t, "node"), "--input-type=module", "--eval", `
		import { Redis } from "@upstash/redis";
		import { observe } from "./testdata/official.js";
		console.log(JSON.stringify(await observe(Redis, ...process.argv.slice(1))));`, server.URL, server.Token)
	node.Env = append(os.Environ(), "UPSTASH_DISABLE_TELEMETRY=1")
	node.Stderr = t.Output()
	output, err := node.Output()
	if err != nil {
		t.Fatal(err)
	}
	var got map[string]any
	if err := json.Unmarshal(output, &got); err != nil {
		t.Fatal(err)
	}
	want := map[string]any{
		"ping":         "PONG",
		"set":          "OK",
		"get":          []any{"Żółć 🎉", "Żółć 🎉", "Żółć 🎉"},
		"missing":      nil,
		"batched":      []any{1.0, 42.0},
		"list":         []any{42.0, nil},
		"hash":         []any{2.0, map[string]any{"a": "OK", "b": 2.0}},
		"transaction":  []any{1.0, 2.0},
		"pastAnError":  []any{"WRONGTYPE", 3.0},
		"script":       []any{1.0, []any{"nested"}},
		"damaged":      "a\uFFFD",
		"wrongType":    "WRONGTYPE Operation against a key holding the wrong kind of value",
		"discarded":    "ERR Error running script",
		"afterDiscard": 3.0,
		"watch":        "ERR Command is not available",
		"wrongToken":   "Unauthorized",
		"synced":       true,
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("-want +got:\n%s", diff)
	}
}

// The official client never asks for RESP.
func TestStandInAnswersInRESPWhenAsked(t *testing.T) {
	t.Parallel()
	server, _ := startStandIn(t)
	for _, c := range []struct {
		path, encoding, body string
		status               int
		want                 string
	}{
		{"/", "", `["EVAL","return 'a\\255'",0]`, 200, "$2\r\na\xff\r\n"},
		{"/", "", `["HELLO",2]`, 400, "-ERR Command is not available"},
		{"/", "base64", `["PING"]`, 400, `{"error":`},
		{"/multi-exec", "", `[["PING"]]`, 200, `[{"result":"PONG"}]`},
	} {
		request, _ := http.NewRequest(http.MethodPost, server.URL+c.path, strings.NewReader(c.body))
		request.Header.Set("Authorization", "Bearer "+server.Token)
		request.Header.Set("Upstash-Response-Format", "resp2")
		request.Header.Set("Upstash-Encoding", c.encoding)
		response, err := http.DefaultClient.Do(request)
		if err != nil {
			t.Fatal(err)
		}
		body, _ := io.ReadAll(response.Body)
		response.Body.Close()
		if response.StatusCode != c.status || !strings.HasPrefix(string(body), c.want) {
			t.Errorf("%s %s: got %d %q, want %d %q", c.path, c.body, response.StatusCode, body, c.status, c.want)
		}
	}
}
