package upstash

import (
	"bytes"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"strings"
)

// reply is an HTTP answer to a pipeline, from Upstash or from anything in between.
type reply struct {
	status int
	body   []byte
	token  string // to keep out of errors
}

// outcome is what became of one command, or of a request that was refused as a whole.
type outcome struct {
	Result json.RawMessage `json:"result"`
	Error  string          `json:"error"`
}

var errNotRedis = errors.New("not a Redis value")

// toRESP returns exactly one RESP reply for each command, or an error, which never quotes the body.
func (r reply) toRESP(commands int) ([]byte, error) {
	if message := r.refusal(); message != "" {
		return failEach(commands, hide(r.token, message)), nil
	}
	var outcomes []outcome
	if json.Unmarshal(r.body, &outcomes) != nil {
		return nil, fmt.Errorf("HTTP %d with a body that is not a whole REST reply", r.status)
	}
	if len(outcomes) != commands {
		return nil, fmt.Errorf("HTTP %d with %d results for %d commands", r.status, len(outcomes), commands)
	}
	var resp []byte
	for _, outcome := range outcomes {
		if outcome.Error != "" {
			resp = appendError(resp, hide(r.token, outcome.Error))
			continue
		}
		var err error
		if resp, err = appendResult(resp, outcome.Result); err != nil || r.status != http.StatusOK {
			return nil, fmt.Errorf("HTTP %d with a result that cannot be trusted", r.status)
		}
	}
	return resp, nil
}

// refusal is the reason why Upstash refused the whole request, if it did.
func (r reply) refusal() string {
	var whole outcome
	if line, ok := bytes.CutPrefix(r.body, []byte("-")); ok {
		if text, _, ended := bytes.Cut(line, []byte("\r\n")); ended {
			whole.Error = string(text)
		}
	} else {
		_ = json.Unmarshal(r.body, &whole) // any other body has no reason in it
	}
	if r.status == http.StatusUnauthorized {
		return strings.TrimSpace("WRONGPASS Upstash refused the REST token. " + whole.Error)
	}
	return whole.Error
}

func appendResult(resp []byte, result json.RawMessage) ([]byte, error) {
	decoder := json.NewDecoder(bytes.NewReader(result))
	decoder.UseNumber() // a float64 would round large counts
	var value any
	if err := decoder.Decode(&value); err != nil {
		return nil, err
	}
	return appendValue(resp, value)
}

func appendValue(resp []byte, value any) (_ []byte, err error) {
	switch value := value.(type) {
	case nil:
		return append(resp, "$-1\r\n"...), nil
	case json.Number:
		n, err := value.Int64()
		return fmt.Appendf(resp, ":%d\r\n", n), err
	case string:
		if value == "OK" { // the one string that Upstash does not encode
			return append(resp, "+OK\r\n"...), nil
		}
		text, err := base64.StdEncoding.DecodeString(value)
		return fmt.Appendf(resp, "$%d\r\n%s\r\n", len(text), text), err
	case []any:
		resp = fmt.Appendf(resp, "*%d\r\n", len(value))
		for _, item := range value {
			if resp, err = appendValue(resp, item); err != nil {
				return nil, err
			}
		}
		return resp, nil
	default:
		return nil, errNotRedis
	}
}

// maxError bounds a message, which may be repeated for each of many commands.
const maxError = 500

// oneLine keeps the rest of a message from being read as the next reply.
var oneLine = strings.NewReplacer("\r", " ", "\n", " ")

func appendError(resp []byte, message string) []byte {
	return fmt.Appendf(resp, "-%.*s\r\n", maxError, oneLine.Replace(message))
}

func failEach(commands int, message string) []byte {
	return bytes.Repeat(appendError(nil, message), commands)
}

func hide(token, message string) string { return strings.ReplaceAll(message, token, "[hidden]") }
