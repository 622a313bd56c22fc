// Package metrics counts what an instance does, for Prometheus.
package metrics

import (
	"net"
	"net/http"
	"strconv"
	"sync"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"github.com/prometheus/client_golang/prometheus/promhttp"
)

// Metrics takes labels from fixed sets only, never from a request's text.
type Metrics struct {
	registry           *prometheus.Registry
	requests, commands *prometheus.CounterVec
	latency            *prometheus.HistogramVec

	mu     sync.RWMutex
	series map[labels]series // the library's own look-up checks and hashes every label again
}

type labels struct {
	route, outcome string
	status         int
}

type series struct {
	requests prometheus.Counter
	latency  prometheus.Observer
}

// New returns metrics at zero.
func New() *Metrics {
	registry := prometheus.NewRegistry()
	registry.MustRegister(collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	with := promauto.With(registry)
	return &Metrics{
		registry: registry,
		series:   map[labels]series{},
		requests: with.NewCounterVec(prometheus.CounterOpts{
			Name: "tally_requests_total",
			Help: "Requests answered. The outcome is counted, a reason for not counting, an error's code, or ok.",
		}, []string{"route", "status", "outcome"}),
		latency: with.NewHistogramVec(prometheus.HistogramOpts{
			Name:    "tally_request_duration_seconds",
			Help:    "Time from a request's arrival to its answer.",
			Buckets: prometheus.ExponentialBuckets(0.0005, 2, 13),
		}, []string{"route"}),
		commands: with.NewCounterVec(prometheus.CounterOpts{
			Name: "tally_redis_commands_total",
			Help: "Commands sent to Redis. A script counts as one, whatever it runs.",
		}, []string{"command"}),
	}
}

// Request notes an answer.
func (m *Metrics) Request(route string, status int, outcome string, took time.Duration) {
	key := labels{route, outcome, status}
	m.mu.RLock()
	s, known := m.series[key]
	m.mu.RUnlock()
	if !known {
		s = series{m.requests.WithLabelValues(route, strconv.Itoa(status), outcome), m.latency.WithLabelValues(route)}
		m.mu.Lock()
		m.series[key] = s
		m.mu.Unlock()
	}
	s.requests.Inc()
	s.latency.Observe(took.Seconds())
}

// Command notes a command sent to Redis.
func (m *Metrics) Command(name string) { m.commands.WithLabelValues(name).Inc() }

// Serve answers /metrics until the socket is closed.
func (m *Metrics) Serve(socket net.Listener) {
	routes := http.NewServeMux()
	routes.Handle("GET /metrics", promhttp.HandlerFor(m.registry, promhttp.HandlerOpts{}))
	server := &http.Server{Handler: routes, ReadTimeout: 10 * time.Second, WriteTimeout: 10 * time.Second}
	_ = server.Serve(socket) // it returns the error of the closed socket
}
