package ports

import (
	"context"

	"agent-gateway/domain/shared/access"
)

// TokenVerifier checks bearer tokens.
type TokenVerifier interface {
	// Verify checks signature, issuer, audience, times and token type.
	// Every failure, an unreachable issuer included, is fault.Unauthenticated.
	Verify(ctx context.Context, bearer string) (access.Token, error)
}
