package realm

import (
	"context"
	"net/http"
	"net/url"

	"agent-gateway/domain/shared/fault"
)

// AddUser creates a realm user who must replace the password at the first sign-in, and returns their subject.
// A name that is taken is a conflict: whoever holds it may be a stranger who came in through Google.
func (r *Realm) AddUser(ctx context.Context, name, temporaryPassword string) (string, error) {
	session, err := r.signIn(ctx)
	if err != nil {
		return "", err
	}
	subject, err := session.write(ctx, http.MethodPost, "/users", object{
		"username":    name,
		"enabled":     true,
		"credentials": []object{{"type": "password", "value": temporaryPassword, "temporary": true}},
	})
	switch {
	case fault.Is(err, fault.NotFound):
		return "", fault.New(fault.NotFound, "Keycloak has no realm %s: run `agent-gateway keycloak bootstrap` first",
			session.realm)
	case fault.Is(err, fault.Conflict):
		var holders []object
		unread := session.get(ctx, "/users?exact=true&username="+url.QueryEscape(name), &holders)
		if unread == nil && len(holders) == 1 {
			return "", fault.New(fault.Conflict,
				"Keycloak already has a user %[1]s; if that is the same person, "+
					"run `agent-gateway user add %[1]s` and `agent-gateway user link %[1]s --subject %[2]s`",
				name, text(holders[0], "id"))
		}
	}
	return subject, err
}

// RemoveUser deletes the realm user with this subject.
func (r *Realm) RemoveUser(ctx context.Context, subject string) error {
	session, err := r.signIn(ctx)
	if err == nil {
		_, err = session.write(ctx, http.MethodDelete, "/users/"+url.PathEscape(subject), nil)
	}
	return err
}
