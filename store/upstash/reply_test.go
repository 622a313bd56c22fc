package upstash

import (
	"bufio"
	"bytes"
	"net/http"
	"strings"
	"testing"

	"github.com/alicebob/miniredis/v2/proto"
)

// replies are answers to two commands. With no RESP wanted, they are connection errors.
var replies = []struct {
	status     int
	body, want string
}{
	{200, `[{"result":"OK"},{"result":[null,-1,["aGk="]]}]`, "+OK\r\n*3\r\n$-1\r\n:-1\r\n*1\r\n$2\r\nhi\r\n"},
	{200, `[{"error":"ERR a\r\n:1"},{"result":null}]`, "-ERR a  :1\r\n$-1\r\n"},
	{200, `{"error":"ERR quota"}`, "-ERR quota\r\n-ERR quota\r\n"},
	{429, "-ERR quota\r\n", "-ERR quota\r\n-ERR quota\r\n"},
	{400, `[{"error":"ERR a"},{"error":"ERR ` + token + `"}]`, "-ERR a\r\n-ERR [hidden]\r\n"},
	{403, `{"error":"not ` + token + `"}`, "-not [hidden]\r\n-not [hidden]\r\n"},
	{401, "<html>", strings.Repeat("-WRONGPASS Upstash refused the REST token.\r\n", 2)},
	{200, "", ""},
	{400, "-ERR cut of", ""},
	{200, `{"result":1}`, ""},
	{200, `[{"result":1}]`, ""},
	{200, `[{"result":1},{"result":2},{"result":3}]`, ""},
	{200, `[{"result":1},{"result":2`, ""},
	{200, `[{"result":1},{"result":2}]]`, ""},
	{200, `[{"result":1},{}]`, ""},
	{200, `[{"result":1},{"result":"not base64"}]`, ""},
	{200, `[{"result":1},{"result":9223372036854775808}]`, ""},
	{200, `[{"result":1},{"result":[{}]}]`, ""},
	{502, `[{"result":1},{"result":2}]`, ""},
}

func TestRepliesBecomeRESPOrAnError(t *testing.T) {
	for _, c := range replies {
		got, err := reply{c.status, []byte(c.body), token}.toRESP(2)
		if string(got) != c.want || (err != nil) != (c.want == "") {
			t.Errorf("%d %s: got %q, %v; want %q", c.status, c.body, got, err, c.want)
		}
	}
}

func FuzzReplyStaysInStepWithItsCommands(f *testing.F) {
	for _, c := range replies {
		f.Add(c.status, []byte(c.body), uint8(1))
	}
	f.Fuzz(func(t *testing.T, status int, body []byte, more uint8) {
		commands := 1 + int(more%4)
		resp, err := reply{status, body, token}.toRESP(commands)
		if err != nil {
			if strings.Contains(err.Error(), token) {
				t.Fatalf("the token is in %q", err)
			}
			return
		}
		rest := bufio.NewReader(bytes.NewReader(resp))
		for range commands {
			switch next, err := proto.Read(rest); {
			case err != nil:
				t.Fatalf("%q: %v", resp, err)
			case next[0] == '-' && strings.Contains(next, token):
				t.Fatalf("the token is in %q", next)
			case next[0] != '-' && status != http.StatusOK:
				t.Fatalf("HTTP %d gave the value %q", status, next)
			}
		}
		if _, err := rest.Peek(1); err == nil {
			t.Fatalf("%q holds more than %d replies", resp, commands)
		}
	})
}
