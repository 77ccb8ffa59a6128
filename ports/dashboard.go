package ports

import (
	"context"
	"time"

	"agent-gateway/domain/shared/access"
)

// The dashboard's paths that other adapters link to. Both are under the public URL.
const (
	// EntryPath is where a one-time link leads.
	EntryPath = "/enter"
	// LinkCallbackPath is where Keycloak returns the sign-ins of access.LinkClientID.
	LinkCallbackPath = "/link/callback"
)

// KeyKind says what a dashboard key opens. Its values are stored.
type KeyKind string

// A link is exchanged, once, for a session.
const (
	LinkKey    KeyKind = "link"
	SessionKey KeyKind = "session"
)

// DashboardKey is what is kept of a link or a session: never its secret.
type DashboardKey struct {
	Digest string
	Kind   KeyKind
	User   access.UserID
	// Subject is blank unless the session began at Keycloak. Unlinking it ends the session.
	Subject string
	Expires time.Time
}

// DashboardKeys keeps them for every replica. A key that is missing, expired or of another kind is fault.NotFound.
type DashboardKeys interface {
	// KeepKey also drops the keys that have expired.
	KeepKey(ctx context.Context, key DashboardKey, now time.Time) error
	// KeyHolder returns the user as they are now.
	KeyHolder(ctx context.Context, kind KeyKind, digest string, now time.Time) (access.User, error)
	// SpendKey removes the key. Of several callers, in whatever processes, only one succeeds.
	SpendKey(ctx context.Context, kind KeyKind, digest string, now time.Time) (access.UserID, error)
	// DropKeys removes all of a user's.
	DropKeys(ctx context.Context, user access.UserID) error
}

// SignInAttempt is the secrets of one trip to Keycloak and back.
type SignInAttempt struct{ State, Nonce, Verifier string }

// SignedIn is whom an ID token names. Broker is the identity provider that vouched for them, if one did.
type SignedIn struct{ Subject, Broker string }

// SignInRealm signs people in by Authorization Code and PKCE.
type SignInRealm interface {
	// Address is where to send the browser. With a broker, Keycloak goes straight to that provider.
	Address(attempt SignInAttempt, broker string) string
	// Redeem exchanges the code, and checks the ID token and its nonce.
	Redeem(ctx context.Context, code string, attempt SignInAttempt) (SignedIn, error)
}
