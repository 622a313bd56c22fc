package main

import (
	"bufio"
	"fmt"
	"io"
	"net/http"
	"strings"
	"testing"
	"time"
)

func TestFilledTemplateIsOneWholeRequest(t *testing.T) {
	template := toTemplate.Replace(view("/100%25/", freshID).fromBrowser())
	wire := bufio.NewReader(strings.NewReader(fmt.Sprintf(template, 1, 2, 3, 0xabc)))

	req, err := http.ReadRequest(wire)
	if err != nil {
		t.Fatal(err)
	}
	body, err := io.ReadAll(req.Body)
	if err != nil {
		t.Fatal(err)
	}
	if want := `{"path":"/100%25/","visitor":"00000000000000000000000000000abc"}`; string(body) != want {
		t.Errorf("body = %s, want %s", body, want)
	}
	if got := req.Header.Get("X-Forwarded-For"); got != "11.1.2.3" {
		t.Errorf("address = %s, want 10.1.2.3", got)
	}
	if wire.Buffered() > 0 {
		t.Errorf("%d bytes follow the request", wire.Buffered())
	}
}

func TestMedianIgnoresAnOutlyingRound(t *testing.T) {
	for want, millis := range map[float64][]time.Duration{3: {900, 2, 3}, 4: {5, 900, 2, 3}} {
		var s series
		for _, p99 := range millis {
			s.rounds = append(s.rounds, round{P99: p99 * time.Millisecond})
		}
		if got := s.median(p99Millis); got != want {
			t.Errorf("median of %d = %v, want %v", millis, got, want)
		}
	}
}
