package rest

import (
	"errors"
	"io"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"github.com/labstack/echo/v4"
	"github.com/labstack/echo/v4/middleware"

	"agent-gateway/domain/shared/fault"
	"agent-gateway/ports"
)

const (
	requestIDHeader     = "X-Request-Id"
	correlationIDHeader = "X-Correlation-Id"
)

func identifyRequest(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		r := c.Request()
		reply := c.Response().Header()
		ids := ports.NewRequestIDs(r.Header.Get(requestIDHeader), r.Header.Get(correlationIDHeader))
		reply.Set(requestIDHeader, ids.Request)
		reply.Set(correlationIDHeader, ids.Correlation)
		reply.Set("Cache-Control", "no-store")
		reply.Set(echo.HeaderXContentTypeOptions, "nosniff")
		c.SetRequest(r.WithContext(ports.WithRequestIDs(r.Context(), ids)))
		return next(c)
	}
}

// checkOrigin refuses a web page that is not listed, which mcp-go does not, and gives listed ones CORS.
func (s *Server) checkOrigin() echo.MiddlewareFunc {
	allowed := slices.Clone(s.config.AllowedOrigins)
	if public, err := url.Parse(s.config.PublicURL); err == nil {
		allowed = append(allowed, public.Scheme+"://"+public.Host)
	}
	listed := func(origin string) bool {
		return slices.ContainsFunc(allowed, func(a string) bool {
			return strings.EqualFold(strings.TrimSuffix(a, "/"), origin)
		})
	}
	cors := middleware.CORSWithConfig(middleware.CORSConfig{
		AllowOriginFunc: func(origin string) (bool, error) { return listed(origin), nil },
		ExposeHeaders:   []string{echo.HeaderWWWAuthenticate, requestIDHeader},
	})
	return func(next echo.HandlerFunc) echo.HandlerFunc {
		withCORS := cors(next)
		return func(c echo.Context) error {
			origin := c.Request().Header.Get(echo.HeaderOrigin)
			if origin == "" {
				return next(c)
			}
			if !listed(origin) {
				return fault.Coded(fault.Forbidden, "ORIGIN_NOT_ALLOWED",
					"this web page may not call the gateway; the operator can add it to AGENT_ALLOWED_ORIGINS")
			}
			return withCORS(c)
		}
	}
}

func readBody(c echo.Context) ([]byte, error) {
	body, err := io.ReadAll(http.MaxBytesReader(c.Response().Writer, c.Request().Body, MaxBodyBytes))
	if _, over := errors.AsType[*http.MaxBytesError](err); over {
		return nil, fault.New(fault.TooLarge, "the request is over the limit of %d KB", MaxBodyBytes>>10)
	}
	if err != nil {
		return nil, fault.New(fault.Invalid, "the request's body could not be read")
	}
	return body, nil
}
