package telemetry

import (
	"net/http"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"github.com/prometheus/client_golang/prometheus/promhttp"
)

// metrics take every label from a fixed set, never from a caller, so they cannot grow without bound or name a person.
type metrics struct {
	handler         http.Handler
	requests, tools *prometheus.HistogramVec
	refusals        *prometheus.CounterVec
}

func newMetrics() *metrics {
	registry := prometheus.NewRegistry()
	registry.MustRegister(collectors.NewGoCollector(),
		collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	with := promauto.With(registry)
	// From a cached answer, in a fraction of a millisecond, to a research run.
	seconds := []float64{.00025, .001, .005, .025, .1, .5, 2.5, 10, 30}
	return &metrics{
		handler: promhttp.HandlerFor(registry, promhttp.HandlerOpts{}),
		requests: with.NewHistogramVec(prometheus.HistogramOpts{
			Name:    "agent_gateway_http_request_duration_seconds",
			Help:    "Requests to the public listener.",
			Buckets: seconds,
		}, []string{"route", "status"}),
		tools: with.NewHistogramVec(prometheus.HistogramOpts{
			Name:    "agent_gateway_tool_duration_seconds",
			Help:    "Tool calls, by OK or the error's code.",
			Buckets: seconds,
		}, []string{"tool", "code"}),
		refusals: with.NewCounterVec(prometheus.CounterOpts{
			Name: "agent_gateway_refusals_total",
			Help: "Calls refused for their token, client, scope or rate.",
		}, []string{"code"}),
	}
}
