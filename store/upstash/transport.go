package upstash

import (
	"net"
	"net/http"
	"time"
)

const (
	// maxIdle is below the time for which the store expects an open connection to be dead, and tries twice.
	// net/http checks it by the wall clock, so a long suspend counts.
	maxIdle = 20 * time.Second
	// connectTimeout ends a dial, which net/http lets outlive the request that began it.
	connectTimeout = 5 * time.Second
	idleConns      = 64
)

// newTransport speaks only HTTP/1.1, where a request that times out takes its connection with it.
// Under HTTP/2 a dead connection would stay in use for as long as any request waited on it.
func newTransport() *http.Transport {
	var protocols http.Protocols
	protocols.SetHTTP1(true)
	return &http.Transport{
		Protocols:              &protocols,
		DialContext:            (&net.Dialer{Timeout: connectTimeout}).DialContext,
		TLSHandshakeTimeout:    connectTimeout,
		IdleConnTimeout:        maxIdle,
		MaxIdleConnsPerHost:    idleConns,
		MaxResponseHeaderBytes: 64 << 10,
	}
}
