// Package metrics counts what an instance does, for Prometheus.
package metrics

import (
	"fmt"
	"net"
	"net/http"
	"sync"
	"time"

	"github.com/VictoriaMetrics/metrics" // Prometheus's own client would add 3 MB to every instance
)

var latencyBuckets = metrics.ExponentialBuckets(0.0005, 2, 13)

// Metrics is what one instance shows. Every label has a bounded set of values.
type Metrics struct {
	set *metrics.Set

	mu     sync.RWMutex
	series map[labels]series // spares each request the making of two names
}

type labels struct {
	route, outcome string
	status         int
}

type series struct {
	requests *metrics.Counter
	latency  *metrics.PrometheusHistogram
}

// New returns metrics at zero.
func New() *Metrics {
	metrics.ExposeMetadata(true)
	return &Metrics{set: metrics.NewSet(), series: map[labels]series{}}
}

// Request notes an answer.
func (m *Metrics) Request(route string, status int, outcome string, took time.Duration) {
	key := labels{route, outcome, status}
	m.mu.RLock()
	s, known := m.series[key]
	m.mu.RUnlock()
	if !known {
		s.requests = m.set.GetOrCreateCounter(fmt.Sprintf(`tally_requests_total{outcome=%q,route=%q,status="%d"}`, outcome, route, status))
		s.latency = m.set.GetOrCreatePrometheusHistogramExt(fmt.Sprintf(`tally_request_duration_seconds{route=%q}`, route), latencyBuckets)
		m.mu.Lock()
		m.series[key] = s
		m.mu.Unlock()
	}
	s.requests.Inc()
	s.latency.Update(took.Seconds())
}

// Command notes a command sent to Redis.
func (m *Metrics) Command(name string) {
	m.set.GetOrCreateCounter(`tally_redis_commands_total{command="` + name + `"}`).Inc()
}

// Serve answers /metrics until the socket is closed.
func (m *Metrics) Serve(socket net.Listener) {
	routes := http.NewServeMux()
	routes.HandleFunc("GET /metrics", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "text/plain; version=0.0.4; charset=utf-8")
		m.set.WritePrometheus(w)
		metrics.WriteProcessMetrics(w)
		metrics.WriteFDMetrics(w)
	})
	server := &http.Server{Handler: routes, ReadTimeout: 10 * time.Second, WriteTimeout: 10 * time.Second}
	_ = server.Serve(socket) // it returns the error of the closed socket
}
