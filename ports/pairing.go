package ports

import (
	"context"
	"time"

	"agent-gateway/domain/shared/access"
)

// The audit events of pairing.
const (
	PairingOpened AuditKind = "CLIENT_PAIRING_OPENED"
	ClientPaired  AuditKind = "CLIENT_PAIRED"
	ClientRevoked AuditKind = "CLIENT_REVOKED"
)

// PairedClient is a client outside the allowlist that one user has admitted.
type PairedClient struct {
	User     string
	ClientID string
	PairedAt time.Time
	Revoked  bool
}

// Pairings keeps windows and the grants that they gave. A grant is for one issuer, subject and client,
// and goes when its subject is unlinked.
type Pairings interface {
	// OpenWindow replaces any window that the user has.
	OpenWindow(ctx context.Context, user access.UserID, closes time.Time) error
	// UseWindow closes the user's open window and grants the token's client, as one step across all processes.
	// It reports false, and changes nothing, if there is no open window or the client has ever had a grant.
	UseWindow(ctx context.Context, user access.UserID, token access.Token, now time.Time) (bool, error)
	// Grant reports whether the token's client has been paired, and whether it has since been revoked.
	Grant(ctx context.Context, token access.Token) (paired, revoked bool, err error)
	// PairedClients lists every user's, by user and then oldest first.
	PairedClients(ctx context.Context) ([]PairedClient, error)
	// Revoke reports false if the user has no grant in force for the client.
	Revoke(ctx context.Context, user access.UserID, clientID string, now time.Time) (bool, error)
}
