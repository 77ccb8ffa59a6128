package ports

import (
	"context"
	"time"
)

// RealmUsers creates sign-ins in the gateway's Keycloak realm.
type RealmUsers interface {
	// AddUser returns the subject of a new user, who must replace the password at the first sign-in.
	// A name that is taken is fault.Conflict.
	AddUser(ctx context.Context, name, temporaryPassword string) (subject string, err error)
	RemoveUser(ctx context.Context, subject string) error
}

// Realm administers that realm. Each method that changes it lists its changes,
// or in a dry run those that it would make.
type Realm interface {
	RealmUsers
	// Reconcile brings the realm to the state that the gateway needs.
	Reconcile(ctx context.Context, dryRun bool) ([]RealmChange, error)
	// Prune deletes the self-registered clients whose ids are not in keep.
	Prune(ctx context.Context, keep []string, dryRun bool) ([]RealmChange, error)
	// Now reads Keycloak's clock.
	Now(ctx context.Context) (time.Time, error)
}

// RealmChange is one change to the realm.
type RealmChange struct {
	Description string
	// SetsAudience is true of a change without which tokens would not name the gateway.
	SetsAudience bool
}
