package users

import (
	"context"
	"crypto/rand"
	"errors"
	"strings"

	"agent-gateway/domain/shared/fault"
	"agent-gateway/ports"
)

// Enrol creates a user and their sign-in, and returns its temporary password. A refusal by Keycloak stores nothing.
func (u *Users) Enrol(ctx context.Context, realm ports.RealmUsers, name string) (string, error) {
	if _, err := u.Local(ctx, name); err == nil {
		return "", fault.New(fault.Conflict,
			"the user %s already exists; to give them a sign-in, run: agent-gateway user link %[1]s --keycloak", name)
	}
	return u.newSignIn(ctx, realm, name, func() error {
		_, err := u.Add(ctx, name)
		return err
	})
}

// GiveSignIn creates a sign-in for a user who exists, and returns its temporary password.
func (u *Users) GiveSignIn(ctx context.Context, realm ports.RealmUsers, name string) (string, error) {
	if _, err := u.Local(ctx, name); err != nil {
		return "", err
	}
	return u.newSignIn(ctx, realm, name, func() error { return nil })
}

func (u *Users) newSignIn(
	ctx context.Context, realm ports.RealmUsers, name string, beforeLinking func() error,
) (string, error) {
	password := rand.Text()
	subject, err := realm.AddUser(ctx, strings.ToLower(name), password)
	if err != nil {
		return "", err
	}
	err = beforeLinking()
	if err == nil {
		err = u.Link(ctx, name, subject)
	}
	if err != nil {
		return "", errors.Join(err, realm.RemoveUser(context.WithoutCancel(ctx), subject))
	}
	return password, nil
}
