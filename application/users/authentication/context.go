package authentication

import (
	"context"

	"agent-gateway/domain/shared/access"
	"agent-gateway/domain/shared/fault"
)

type callerKey struct{}

// WithCaller returns the context of an authenticated request.
func WithCaller(ctx context.Context, caller access.Caller) context.Context {
	return context.WithValue(ctx, callerKey{}, caller)
}

// CallerOf returns the request's caller. It fails closed if nothing authenticated the request.
func CallerOf(ctx context.Context) (access.Caller, error) {
	caller, ok := ctx.Value(callerKey{}).(access.Caller)
	if !ok {
		return caller, fault.New(fault.Unauthenticated, "the request is not authenticated")
	}
	return caller, nil
}
