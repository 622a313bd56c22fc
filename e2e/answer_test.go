package e2e

import (
	"encoding/json"
	"fmt"
	"net/http"
	"testing"

	"github.com/google/go-cmp/cmp"
)

type answer struct {
	t       *testing.T
	request string
	status  int
	header  http.Header
	body    []byte
}

// shows wants a 200 with these fields, whatever others it has. A nil field must be absent.
func (a answer) shows(fields object) {
	a.t.Helper()
	if a.status != http.StatusOK {
		a.fail("want 200")
		return
	}
	all, got, want := decode(a.body), object{}, decode([]byte(encode(fields)))
	for name := range want {
		got[name] = all[name]
	}
	if diff := cmp.Diff(want, got); diff != "" {
		a.fail("(-want +got)\n" + diff)
	}
}

func (a answer) succeeds() {
	a.t.Helper()
	a.shows(object{})
}

func (a answer) counts() {
	a.t.Helper()
	a.shows(object{"counted": true, "reason": nil})
}

// refuses wants an error whose message holds these words.
func (a answer) refuses(status int, code string, words ...string) {
	a.t.Helper()
	if a.status != status || a.field("code") != code {
		a.fail(fmt.Sprint("want ", status, " ", code))
		return
	}
	mentions(a.t, fmt.Sprint(a.field("error")), words...)
}

func (a answer) field(name string) any { return decode(a.body)[name] }

func (a answer) fail(why any) answer {
	a.t.Helper()
	a.t.Errorf("%s\nanswered %d %.500s\n%.2000v", a.request, a.status, a.body, fmt.Sprint(why))
	return a
}

func encode(value object) string {
	text, err := json.Marshal(value)
	if err != nil {
		panic(err)
	}
	return string(text)
}

func decode(text []byte) (value object) {
	_ = json.Unmarshal(text, &value) // conforms reports a body that is not JSON
	return value
}

// into wants a success, and decodes it.
func (a answer) into(value any) {
	a.t.Helper()
	if err := json.Unmarshal(a.body, value); err != nil || a.status/100 != 2 {
		a.fail(fmt.Sprintf("want a success that holds a %T: %v", value, err))
	}
}

func (a answer) compare(want, got any) {
	a.t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		a.fail("(-want +got)\n" + diff)
	}
}
