package ports

import (
	"context"

	"agent-gateway/domain/shared/access"
)

// UserFinder reads users as they are now, never from a cache. A miss is fault.NotFound.
type UserFinder interface {
	UserNamed(ctx context.Context, name string) (access.User, error)
	UserWithSubject(ctx context.Context, subject string) (access.User, error)
}

// UserDirectory keeps users and the Keycloak subjects that stand for them.
type UserDirectory interface {
	UserFinder
	// AddUser fails with fault.Conflict if the name is taken.
	AddUser(ctx context.Context, name string) (access.User, error)
	// Link fails with fault.Conflict if the subject belongs to another user.
	Link(ctx context.Context, user access.UserID, subject string) error
	// Unlink removes one of the user's subjects, or all if subject is blank, and says how many went.
	Unlink(ctx context.Context, user access.UserID, subject string) (int, error)
	// Users lists everyone by name.
	Users(ctx context.Context) ([]LinkedUser, error)
}

// LinkedUser is a user's name and subjects.
type LinkedUser struct {
	Name     string
	Subjects []string
}
