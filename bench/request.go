package main

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"strings"
)

type request struct {
	method, target, body string
	header               string // one more line for wrk to send
}

func get(target string) request { return request{method: http.MethodGet, target: target} }

func post(target, body string) request {
	return request{method: http.MethodPost, target: target, body: body}
}

func (r request) with(header string) request {
	r.header = header
	return r
}

func view(path, visitor string) request {
	return post("/view", fmt.Sprintf(`{"path":%q,"visitor":%q}`, path, visitor))
}

func like(path, ticket string) request {
	return post("/react", fmt.Sprintf(`{"path":%q,"kind":"like","ticket":%q}`, path, ticket))
}

func loneView(n int) request { return view(page(n), fmt.Sprint("lone-reader-", n)) }
func read(n int) request     { return get("/views?paths=" + page(n)) }

func send(ctx context.Context, s *server, reader int, r request) error {
	_, err := call(ctx, s, reader, r)
	return err
}

// call sends one request as the given reader, from a range of addresses that wrk does not use.
func call(ctx context.Context, s *server, reader int, r request) ([]byte, error) {
	req, err := http.NewRequestWithContext(ctx, r.method, "http://"+s.addr+r.target, strings.NewReader(r.body))
	if err != nil {
		return nil, err
	}
	req.Header.Set("User-Agent", userAgent)
	if strings.HasPrefix(r.target, "/admin") {
		req.Header.Set("Authorization", "Bearer "+adminToken)
	}
	req.Header.Set("X-Forwarded-For", fmt.Sprintf("198.18.%d.%d", reader/256, reader%256))
	resp, err := http.DefaultClient.Do(req)
	if err != nil {
		return nil, err
	}
	defer resp.Body.Close()
	body, err := io.ReadAll(resp.Body)
	if resp.StatusCode != http.StatusOK {
		return nil, fmt.Errorf("%s %s: %s: %s", r.method, req.URL.Path, resp.Status, body)
	}
	return body, err
}
