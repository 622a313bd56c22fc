package upstashtest

import (
	"bytes"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"

	"github.com/alicebob/miniredis/v2/proto"
)

var errSyntax = errors.New("ERR failed to parse command")

// parse reads the commands of a request. An argument may be a string, a number or a boolean.
func parse(path string, body []byte) ([][]string, error) {
	switch path {
	case "/":
		body = fmt.Appendf(nil, "[%s]", body)
	case "/pipeline", "/multi-exec":
	default:
		return nil, errSyntax
	}
	decoder := json.NewDecoder(bytes.NewReader(body))
	decoder.UseNumber()
	var rows [][]any
	if decoder.Decode(&rows) != nil || len(rows) == 0 || (path == "/" && len(rows) > 1) {
		return nil, errSyntax
	}
	commands := make([][]string, len(rows))
	for i, row := range rows {
		if len(row) == 0 {
			return nil, errSyntax
		}
		for _, word := range row {
			switch word.(type) {
			case string, json.Number, bool:
				commands[i] = append(commands[i], fmt.Sprint(word))
			default:
				return nil, errSyntax
			}
		}
	}
	return commands, nil
}

// format is how a request wants its results.
type format struct{ base64, resp2 bool }

func formatOf(r *http.Request) (format, error) {
	f := format{
		base64: r.Header.Get("Upstash-Encoding") == "base64",
		resp2:  r.Header.Get("Upstash-Response-Format") == "resp2" && r.URL.Path != "/multi-exec",
	}
	if f.base64 && f.resp2 {
		return f, errors.New("ERR base64 encoding is not allowed with the resp2 format")
	}
	return f, nil
}

// write answers with some raw RESP replies. Only a single command's error shows in the status.
func (f format) write(w http.ResponseWriter, replies []string, single bool) {
	status := http.StatusOK
	if single && replies[0][0] == '-' {
		status = http.StatusBadRequest
	}
	if f.resp2 {
		w.Header().Set("Content-Type", "application/octet-stream")
		w.WriteHeader(status)
		_, _ = io.WriteString(w, strings.Join(replies, "")) // a guess for pipelines: it is not documented
		return
	}
	outcomes := make([]map[string]any, len(replies))
	for i, reply := range replies {
		key := "result"
		if reply[0] == '-' {
			key = "error"
		}
		outcomes[i] = map[string]any{key: f.value(reply)}
	}
	if single {
		writeJSON(w, status, outcomes[0])
	} else {
		writeJSON(w, status, outcomes)
	}
}

// value turns a reply that proto.Read has found whole into its JSON value.
func (f format) value(reply string) any {
	head, rest, _ := strings.Cut(reply, "\r\n")
	switch kind, text := head[0], head[1:]; {
	case head == "$-1", head == "*-1":
		return nil
	case kind == '-', head == "+OK":
		return text
	case kind == ':':
		return json.Number(text)
	case kind == '+':
		return f.text(text)
	case kind == '$':
		return f.text(strings.TrimSuffix(rest, "\r\n"))
	}
	items, _ := proto.ReadArray(reply)
	values := make([]any, len(items))
	for i, item := range items {
		values[i] = f.value(item)
	}
	return values
}

func (f format) text(s string) string {
	if f.base64 {
		return base64.StdEncoding.EncodeToString([]byte(s))
	}
	return s
}
