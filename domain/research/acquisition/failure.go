package acquisition

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"agent-gateway/domain/shared/fault"
)

// Code says why a provider gave nothing.
type Code string

// What a provider's answer, or silence, can mean.
const (
	Timeout Code = "DOWNSTREAM_TIMEOUT"
	// Unavailable is a transport fault, a server error or a block page.
	Unavailable      Code = "EXTERNAL_PROVIDER_UNAVAILABLE"
	RateLimited      Code = "EXTERNAL_PROVIDER_RATE_LIMITED"
	Unsupported      Code = "EXTERNAL_CAPABILITY_UNSUPPORTED"
	SchemaInvalid    Code = "EXTERNAL_SCHEMA_INVALID"
	Incomplete       Code = "EXTERNAL_RESULT_INCOMPLETE"
	Stale            Code = "EXTERNAL_RESULT_STALE"
	IdentityConflict Code = "EXTERNAL_IDENTITY_CONFLICT"
	UnknownSymbol    Code = "EXTERNAL_SYMBOL_UNKNOWN"
	// Forbidden is a result that tries to create an identity or a mapping.
	Forbidden Code = "FORBIDDEN"
)

// Why a provider was not asked, or not waited for.
const (
	// NotConfigured is a provider that is off, or whose token or contact address is missing or refused.
	NotConfigured        Code = "PROVIDER_NOT_CONFIGURED"
	QuotaSpent           Code = "PROVIDER_QUOTA_SPENT"
	CircuitOpen          Code = "PROVIDER_CIRCUIT_OPEN"
	YahooMappingRequired Code = "VERIFIED_YAHOO_MAPPING_REQUIRED"
	MappingRequired      Code = "VERIFIED_MAPPING_REQUIRED"
	Denied               Code = "MCP_TOOL_DENIED"
	BudgetSpent          Code = "ACQUISITION_TIMEOUT"
)

// Failure is a provider's error. Users read Message, so it names the fix and holds no token and no response body.
type Failure struct {
	Code    Code
	Message string
	// RetryAfter is how long the provider asked to be left alone, if it said.
	RetryAfter time.Duration
}

// Fail returns a Failure.
func Fail(code Code, format string, args ...any) *Failure {
	return &Failure{Code: code, Message: fmt.Sprintf(format, args...)}
}

func (f *Failure) Error() string { return f.Message }

// Unwrap lets every interface show the failure with its code.
func (f *Failure) Unwrap() error {
	return fault.Coded(fault.Unavailable, string(f.Code), "%s", f.Message)
}

// FailureOf returns the Failure inside err, which must not be nil. Any other error becomes
// one that does not quote it, since it may hold an address with a token.
func FailureOf(err error) *Failure {
	if failure, ok := errors.AsType[*Failure](err); ok {
		return failure
	}
	if fault.IsOutage(err) {
		return Fail(CircuitOpen, "%s", fault.From(err).Message)
	}
	if errors.Is(err, context.DeadlineExceeded) || errors.Is(err, context.Canceled) {
		return Fail(Timeout, "the provider did not answer in time")
	}
	return Fail(Unavailable, "the provider could not be reached")
}

// Is reports whether err is a failure with one of the codes.
func Is(err error, codes ...Code) bool {
	return err != nil && slices.Contains(codes, FailureOf(err).Code)
}

// IsTransportFault reports whether the code counts toward opening the provider's breaker.
func (c Code) IsTransportFault() bool { return c == Timeout || c == Unavailable }

// IsRetryable reports whether the same request may succeed shortly.
func (c Code) IsRetryable() bool { return c.IsTransportFault() || c == RateLimited }
