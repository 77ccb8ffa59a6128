// Package authentication turns a bearer token into a caller, or says why it cannot.
package authentication

import (
	"context"
	"errors"
	"slices"

	"agent-gateway/domain/shared/access"
	"agent-gateway/domain/shared/fault"
	"agent-gateway/ports"
)

// Codes of the refusals that a valid token can meet.
const (
	CodeClientNotAllowed = "ClientNotAllowed"
	CodeUnmappedSubject  = "UnmappedOAuthSubject"
)

// Policy is the operator's rules for valid tokens.
type Policy struct {
	AllowedClientIDs []string
	// RequestsPerSecond is each user's limit. Zero is none.
	RequestsPerSecond float64
}

// Authenticator applies every rule to every request. It remembers no verdict.
type Authenticator struct {
	verifier ports.TokenVerifier
	users    ports.UserFinder
	pairing  *Pairing
	auditor  ports.Auditor
	clients  []string
	limits   *rateLimits
}

// New refuses a policy without an allowlist.
func New(
	policy Policy,
	verifier ports.TokenVerifier,
	users ports.UserFinder,
	pairing *Pairing,
	auditor ports.Auditor,
	clock ports.Clock,
) (*Authenticator, error) {
	if len(policy.AllowedClientIDs) == 0 {
		return nil, errors.New("no OAuth client is allowed")
	}
	return &Authenticator{
		verifier: verifier,
		users:    users,
		pairing:  pairing,
		auditor:  auditor,
		clients:  policy.AllowedClientIDs,
		limits:   newRateLimits(policy.RequestsPerSecond, clock),
	}, nil
}

// Authenticate returns the linked user behind the token, and audits a refusal.
func (a *Authenticator) Authenticate(ctx context.Context, bearer string) (access.Caller, error) {
	caller, err := a.admit(ctx, bearer)
	if err != nil {
		event := ports.AuditEvent{
			Kind:     ports.ToolDenied,
			User:     caller.User.Name,
			ClientID: caller.ClientID,
			Code:     fault.From(err).Code,
		}
		if fault.IsOurs(err) {
			event.Cause = err
		}
		_ = a.auditor.Record(ctx, event) // The request is refused either way.
		return access.Caller{}, err
	}
	return caller, nil
}

// admit returns what it has learnt of the caller even when it refuses.
func (a *Authenticator) admit(ctx context.Context, bearer string) (access.Caller, error) {
	token, err := a.verifier.Verify(ctx, bearer)
	if err != nil {
		return access.Caller{}, err
	}
	caller := access.Caller{ClientID: token.ClientID, Scopes: token.Scopes}
	// The subject must be linked whichever client is calling. A client that registered itself can get a token
	// for a service account, with no person behind it.
	caller.User, err = a.users.UserWithSubject(ctx, token.Subject)
	if fault.Is(err, fault.NotFound) {
		return caller, fault.Coded(fault.Forbidden, CodeUnmappedSubject,
			"this sign-in is not linked to a user; ask the operator to run: agent-gateway user link NAME --subject %s",
			token.Subject)
	}
	if err != nil {
		return caller, errors.Join(fault.ErrDatabaseDown, err)
	}
	if !slices.Contains(a.clients, token.ClientID) {
		if err := a.pairing.admit(ctx, caller.User, token); err != nil {
			return caller, err
		}
	}
	return caller, a.limits.admit(caller.User.ID)
}
