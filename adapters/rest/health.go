package rest

import (
	"context"
	"net/http"
	"time"

	"github.com/labstack/echo/v4"

	"agent-gateway/domain/shared/fault"
)

const readinessWait = 2 * time.Second

// routeHealth leaves Keycloak out of readiness: with its keys held, the gateway outlasts an outage.
func (s *Server) routeHealth() {
	up := func(c echo.Context) error { return c.JSON(http.StatusOK, map[string]string{"status": "UP"}) }
	s.GET("/health/live", up)
	s.GET("/health/ready", func(c echo.Context) error {
		ctx, cancel := context.WithTimeout(c.Request().Context(), readinessWait)
		defer cancel()
		if s.parts.Ready(ctx) != nil {
			return fault.New(fault.Unavailable, "the database does not answer")
		}
		return up(c)
	})
}
