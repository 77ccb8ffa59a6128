// Package sessions says who may use the dashboard: one-time links, sessions, and sign-ins at Keycloak.
package sessions

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"time"

	"agent-gateway/domain/shared/access"
	"agent-gateway/domain/shared/fault"
	"agent-gateway/ports"
)

// How long an unused link, and a session, last.
const (
	LinkLifetime = 24 * time.Hour
	Lifetime     = 7 * 24 * time.Hour
)

// Sessions gives out secrets and keeps only their digests, so a copy of the database opens nothing.
type Sessions struct {
	Keys  ports.DashboardKeys
	Users ports.UserDirectory
	Clock ports.Clock
}

// Invite returns the secret of a one-time link.
func (s *Sessions) Invite(ctx context.Context, user access.UserID) (string, error) {
	return s.issue(ctx, ports.DashboardKey{Kind: ports.LinkKey, User: user}, LinkLifetime)
}

// Enter spends a link, and returns the secret of a new session.
func (s *Sessions) Enter(ctx context.Context, link string) (string, error) {
	user, err := s.Keys.SpendKey(ctx, ports.LinkKey, Digest(link), s.Clock())
	if fault.Is(err, fault.NotFound) {
		return "", fault.New(fault.Unauthenticated, "This link has been used, or is more than a day old.")
	}
	if err != nil {
		return "", fmt.Errorf("spending a link: %w", err)
	}
	return s.issue(ctx, ports.DashboardKey{Kind: ports.SessionKey, User: user}, Lifetime)
}

// SignIn starts a session for the user to whom Keycloak's subject is linked. A stranger gets nothing.
func (s *Sessions) SignIn(ctx context.Context, subject string) (string, error) {
	user, err := s.Users.UserWithSubject(ctx, subject)
	if fault.Is(err, fault.NotFound) {
		return "", fault.New(fault.Forbidden,
			"That sign-in is not linked to anyone here. Open a one-time link first, and link it under Connect.")
	}
	if err != nil {
		return "", fmt.Errorf("finding the subject's user: %w", err)
	}
	return s.issue(ctx, ports.DashboardKey{Kind: ports.SessionKey, User: user.ID, Subject: subject}, Lifetime)
}

// Link lets the subject's tokens read the user's data, and lets it sign in.
// If broker is set, that provider must have vouched for it.
func (s *Sessions) Link(ctx context.Context, user access.UserID, person ports.SignedIn, broker string) error {
	if broker != "" && person.Broker != broker {
		return fault.New(fault.Forbidden,
			"Only a sign-in through Google can be linked here. Sign out of Keycloak, or use a private window, "+
				"and try again.")
	}
	err := s.Users.Link(ctx, user, person.Subject)
	if fault.Is(err, fault.Conflict) {
		// The store's message is for the operator, and names the other user.
		return fault.New(fault.Conflict, "That sign-in is linked to another user, who must unlink it first.")
	}
	return err
}

// Caller returns the session's user, with every scope.
func (s *Sessions) Caller(ctx context.Context, session string) (access.Caller, error) {
	user, err := s.Keys.KeyHolder(ctx, ports.SessionKey, Digest(session), s.Clock())
	if fault.Is(err, fault.NotFound) {
		err = fault.New(fault.Unauthenticated, "You are not signed in.")
	}
	return access.Caller{User: user, ClientID: access.DashboardClientID, Scopes: access.Scopes}, err
}

// End signs one session out.
func (s *Sessions) End(ctx context.Context, session string) error {
	_, err := s.Keys.SpendKey(ctx, ports.SessionKey, Digest(session), s.Clock())
	return err
}

func (s *Sessions) issue(ctx context.Context, key ports.DashboardKey, lifetime time.Duration) (string, error) {
	secret := rand.Text()
	if key.Kind == ports.SessionKey {
		secret = newSessionSecret()
	}
	now := s.Clock()
	key.Digest = Digest(secret)
	key.Expires = now.Add(lifetime)
	if err := s.Keys.KeepKey(ctx, key, now); err != nil {
		return "", fmt.Errorf("keeping a dashboard %s: %w", key.Kind, err)
	}
	return secret, nil
}

// Digest names a secret without giving it away. The secret is random, so it needs no salt.
func Digest(secret string) string {
	sum := sha256.Sum256([]byte(secret))
	return hex.EncodeToString(sum[:])
}
