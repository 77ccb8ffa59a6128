package rest

import (
	"errors"
	"log/slog"
	"net/http"
	"strings"

	"github.com/danielgtaylor/huma/v2"
	"github.com/labstack/echo/v4"

	"agent-gateway/adapters/shared/httpstatus"
	"agent-gateway/domain/shared/fault"
	"agent-gateway/ports"
)

const problemJSON = "application/problem+json"

// Problem is the body of every error, as RFC 9457 lays it out.
type Problem struct {
	Status int    `json:"status"`
	Title  string `json:"title"`
	Code   string `json:"code" doc:"Stable, for programs"`
	Detail string `json:"detail" doc:"What went wrong, and what to do next"`
}

func (p *Problem) Error() string { return p.Detail }

// GetStatus implements huma.StatusError.
func (p *Problem) GetStatus() int { return p.Status }

// ContentType implements huma.ContentTypeFilter.
func (*Problem) ContentType(string) string { return problemJSON }

// problemOf is the one mapping from errors to HTTP. An error that is not a fault is logged and hidden.
func problemOf(err error, requestID string) *Problem {
	if routing, ok := errors.AsType[*echo.HTTPError](err); ok {
		return plainProblem(routing.Code, http.StatusText(routing.Code))
	}
	_, known := errors.AsType[*fault.Error](err)
	if !known || fault.IsOutage(err) {
		slog.Error("request failed", "request_id", requestID, "cause", err)
	}
	shown := fault.From(err)
	status := httpstatus.Of(shown.Kind)
	return &Problem{
		Status: status,
		Title:  http.StatusText(status),
		Code:   shown.Code,
		Detail: shown.Message,
	}
}

func plainProblem(status int, detail string) *Problem {
	title := http.StatusText(status)
	return &Problem{
		Status: status,
		Title:  title,
		Code:   strings.ToUpper(strings.ReplaceAll(title, " ", "_")),
		Detail: detail,
	}
}

func (s *Server) writeProblem(err error, c echo.Context) {
	problem := problemOf(err, ports.RequestIDsOf(c.Request().Context()).Request)
	if c.Response().Committed {
		return
	}
	s.advise(c, fault.From(err))
	c.Response().Header().Set(echo.HeaderContentType, problemJSON)
	_ = c.JSON(problem.Status, problem) // It fails only if the client has gone.
}

// advise sets the headers that tell a client how to recover.
func (s *Server) advise(c echo.Context, refusal *fault.Error) {
	if challenge := s.challenge(c, refusal); challenge != "" {
		c.Response().Header().Set(echo.HeaderWWWAuthenticate, challenge)
	}
	if refusal.Kind == fault.RateLimited {
		c.Response().Header().Set(echo.HeaderRetryAfter, "1")
	}
}

// huma builds its errors through package variables. A handler's own error comes here as a 500.
func init() {
	huma.NewError = func(status int, detail string, causes ...error) huma.StatusError {
		for _, cause := range causes {
			detail += "; " + cause.Error()
		}
		return plainProblem(status, detail)
	}
	huma.NewErrorWithContext = func(ctx huma.Context, status int, detail string, causes ...error) huma.StatusError {
		if status != http.StatusInternalServerError || len(causes) == 0 {
			return huma.NewError(status, detail, causes...)
		}
		if advise, ok := ctx.Context().Value(adviserKey{}).(func(*fault.Error)); ok {
			advise(fault.From(causes[0]))
		}
		return problemOf(causes[0], ports.RequestIDsOf(ctx.Context()).Request)
	}
}

// adviserKey holds, in a huma request's context, the function that sets a refusal's headers.
type adviserKey struct{}
