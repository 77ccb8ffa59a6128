package telemetry

import (
	"cmp"
	"net/http"
	"strconv"
	"time"

	"github.com/labstack/echo/v4"
	"go.opentelemetry.io/otel/attribute"
	"go.opentelemetry.io/otel/codes"
	"go.opentelemetry.io/otel/propagation"
	"go.opentelemetry.io/otel/trace"
)

// Middleware observes each request by its route's pattern. A path or a query could name what a person holds.
func (t *Telemetry) Middleware(next echo.HandlerFunc) echo.HandlerFunc {
	if !t.on {
		return next
	}
	return func(c echo.Context) error {
		began := time.Now()
		request := c.Request()
		route := cmp.Or(c.Path(), "unknown")
		ctx := propagation.TraceContext{}.Extract(request.Context(), propagation.HeaderCarrier(request.Header))
		ctx, span := t.tracer.Start(ctx, route, trace.WithSpanKind(trace.SpanKindServer))
		defer span.End()
		c.SetRequest(request.WithContext(ctx))

		// The status is known only once an error has been written.
		if err := next(c); err != nil {
			c.Error(err)
		}
		status := c.Response().Status
		if t.metrics != nil {
			t.metrics.requests.WithLabelValues(route, strconv.Itoa(status)).Observe(time.Since(began).Seconds())
		}
		span.SetAttributes(attribute.String("http.route", route), attribute.Int("http.response.status_code", status))
		if status >= http.StatusInternalServerError {
			span.SetStatus(codes.Error, "")
		}
		return nil
	}
}
