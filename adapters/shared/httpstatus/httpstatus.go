// Package httpstatus is the one mapping from kinds of fault to HTTP, for the API and the dashboard.
package httpstatus

import (
	"net/http"

	"agent-gateway/domain/shared/fault"
)

var statuses = map[fault.Kind]int{
	fault.Invalid:         http.StatusBadRequest,
	fault.NotFound:        http.StatusNotFound,
	fault.Conflict:        http.StatusConflict,
	fault.Unauthenticated: http.StatusUnauthorized,
	fault.Forbidden:       http.StatusForbidden,
	fault.TooLarge:        http.StatusRequestEntityTooLarge,
	fault.RateLimited:     http.StatusTooManyRequests,
	fault.Unavailable:     http.StatusServiceUnavailable,
	fault.Internal:        http.StatusInternalServerError,
}

// Of returns the kind's status.
func Of(kind fault.Kind) int { return statuses[kind] }
